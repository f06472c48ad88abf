// Renders `report`, which the lab embeds in the page. Strings are inserted only as text, never as HTML.

const getElement = (id) => document.getElementById(id);
const form = getElement('settings');
const getSection = () => report.sections[form.elements.section.selectedIndex];
let costSettings = report.costSettings;

function addElement(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function clearElement(id) {
  getElement(id).replaceChildren();
  return getElement(id);
}

function setList(id, lines) {
  const list = clearElement(id);
  lines.forEach((textContent) => addElement(list, 'li', { textContent }));
}

function addTable(parent, { title, headings, rows, numeric }, open) {
  const details = addElement(parent, 'details', { open });
  addElement(details, 'summary', { textContent: title });
  const table = addElement(addElement(details, 'div', { className: 'scroll' }), 'table', { className: numeric ? 'numeric' : '' });
  [headings, ...rows].forEach((cells, index) => {
    const row = addElement(table, 'tr');
    cells.forEach((textContent) => addElement(row, index === 0 ? 'th' : 'td', { textContent }));
  });
}

function addCpuBar(cell, { cpuMicros, cpuInterval }, maxMicros) {
  const toPercent = (micros) => Math.min(100, (100 * micros) / maxMicros);
  const bar = addElement(cell, 'div', { className: 'bar' });
  addElement(bar, 'div', { className: 'value', style: `width: ${toPercent(cpuMicros)}%` });
  if (cpuInterval.length > 0) {
    const [lower, upper] = cpuInterval.map(toPercent);
    addElement(bar, 'div', { className: 'interval', style: `left: ${lower}%; right: ${100 - upper}%` });
  }
  cell.prepend(bar);
}

function addSummaryRow(table, headings, row, costRow, maxMicros) {
  const element = addElement(table, 'tr', { className: 'stack' });
  element.classList.toggle('unranked', !row.likeForLike);
  element.classList.toggle('misses-limit', costRow.missesLimit);
  const [, nameCell, cpuCell] = [...row.cells, ...costRow.cells].map(({ text, detail }, index) => {
    const cell = addElement(element, 'td');
    cell.dataset.heading = headings[index];
    const content = addElement(cell, 'div');
    addElement(content, 'span', { textContent: text });
    addElement(content, 'small', { textContent: detail });
    return content;
  });
  row.marks.forEach((textContent) => addElement(nameCell, 'span', { className: 'mark', textContent }));
  addCpuBar(cpuCell, row.costInput ?? { cpuMicros: 0, cpuInterval: [] }, maxMicros);
}

function renderSummary() {
  const { ranking } = getSection();
  const stacks = ranking.rows.map((row) => row.costInput);
  const costs = createCostTable(stacks, costSettings);
  getElement('cost-summary').textContent = costs.summary;
  setList('assumptions', costs.assumptions.length > 0 ? costs.assumptions : ['A cost needs a valid measurement of CPU.']);

  const table = clearElement('summary');
  const headings = [...ranking.headings, ...costs.headings];
  const headingRow = addElement(table, 'tr', { className: 'headings' });
  headings.forEach((textContent) => addElement(headingRow, 'th', { textContent }));
  const maxMicros = 1.15 * Math.max(1, ...stacks.map((stack) => stack?.cpuMicros ?? 0));
  const firstUnranked = ranking.rows.find((row) => !row.likeForLike);
  ranking.rows.forEach((row, index) => {
    if (row === firstUnranked) {
      addElement(addElement(table, 'tr', { className: 'group' }), 'th', { colSpan: headings.length, textContent: report.unrankedHeading });
    }
    addSummaryRow(table, headings, row, costs.rows[index], maxMicros);
  });
}

function renderAttribution({ cpuAttribution: { table, bars, note }, flameGraphs }) {
  const container = clearElement('attribution');
  if (bars.length > 0) {
    const chart = addElement(container, 'div', { className: 'chart', style: `height: ${62 + 30 * bars.length}px` });
    addTable(container, table, true);
    drawChart(chart, createAttributionOptions(bars));
  }
  getElement('attribution-note').textContent = note;
  const links = clearElement('flame-graphs');
  if (flameGraphs.length > 0) addElement(links, 'strong', { textContent: 'Flame graphs, from separate runs:' });
  flameGraphs.forEach(({ target, href }) => addElement(links, 'a', { href, textContent: target }));
}

function renderDetails({ charts, tables }) {
  const legend = clearElement('legend');
  for (const target of new Set(charts.flatMap((chart) => chart.lines.map((line) => line.target)))) {
    const entry = addElement(legend, 'span');
    addElement(entry, 'i', { style: `background: ${getColor(target)}` });
    entry.append(target);
  }
  const grid = clearElement('charts');
  charts.forEach((chart) => drawChart(addElement(grid, 'div', { className: 'chart' }), createPlotOptions(chart)));
  const container = clearElement('tables');
  tables.forEach((table, index) => addTable(container, table, index === 0));
}

// The fragment names the case, so that a link to it can be shared.
function renderSelectedSection() {
  const index = Number(/^#case-(\d+)$/.exec(location.hash)?.[1] ?? 0);
  form.elements.section.selectedIndex = index < report.sections.length ? index : 0;
  const section = getSection();
  getElement('headline').textContent = section.ranking.headline;
  document.querySelectorAll('.case-title').forEach((element) => (element.textContent = section.title));
  document.querySelectorAll('#workload-list a').forEach((link, linkIndex) => (link.ariaCurrent = report.sections[linkIndex] === section));
  setList('method', [section.mockDelay, section.ranking.method]);
  setList('conditions', section.conditions);
  setList('warnings', section.warnings);
  disposeCharts();
  renderSummary();
  renderAttribution(section);
  renderDetails(section);
}

function applySettings() {
  const invalidInput = form.querySelector('input:invalid');
  getElement('settings-error').textContent = invalidInput
    ? `${invalidInput.parentElement.textContent.trim()}: ${invalidInput.validationMessage} The table shows the last valid settings.`
    : '';
  if (!invalidInput) {
    costSettings = Object.fromEntries(Object.keys(costSettings).map((name) => [name, form.elements[name].valueAsNumber]));
    renderSummary();
  }
}

getElement('provenance').textContent = [report.date.slice(0, 10), report.machine].filter(Boolean).join(' · ');
getElement('partial-notice').textContent = report.partialNotice;
getElement('workloads').hidden = report.sections.length === 1;
report.sections.forEach(({ title, ranking }, index) => {
  addElement(form.elements.section, 'option', { textContent: title });
  const item = addElement(getElement('workload-list'), 'li');
  addElement(item, 'a', { href: `#case-${index}`, textContent: title });
  addElement(item, 'span', { textContent: ranking.headline });
});
report.configurationTables.forEach((table) => addTable(getElement('configuration'), table, true));
Object.entries(costSettings).forEach(([name, value]) => {
  form.elements[name].value = value;
  form.elements[name].addEventListener('input', applySettings);
});
form.elements.section.addEventListener('change', ({ target }) => (location.hash = `case-${target.selectedIndex}`));
window.addEventListener('hashchange', () => {
  renderSelectedSection();
  window.scrollTo(0, 0);
});
renderSelectedSection();
