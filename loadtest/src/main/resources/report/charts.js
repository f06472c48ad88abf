// ECharts options for the charts of `report`.

const PALETTE = [
  '#1f5fbf', '#56b4e9', '#009e73', '#e69f00', '#d55e00', '#cc79a7', '#6b7280', '#17202e',
  '#7b3fc4', '#8bb420', '#8c564b', '#e0218a', '#0e7c86', '#b8a9f0', '#c9b400', '#9c1c1c',
];
const getColor = (target) => PALETTE[report.targets.indexOf(target) % PALETTE.length];
const formatNumber = (value) => value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });

// richText draws a tooltip as text; the default mode would build HTML from target names.
const createTooltip = (trigger) => ({ trigger, renderMode: 'richText', confine: true, valueFormatter: formatNumber });
const createTitle = (text) => ({ text, padding: [3, 0], textStyle: { fontSize: 13, color: '#17202e' } });

function createAttributionOptions(bars) {
  const createSeries = (name, color, key) => ({ name, color, type: 'bar', stack: 'cpu', barMaxWidth: 16, data: bars.map((bar) => bar[key]) });
  return {
    title: createTitle('CPU µs/request'),
    legend: { right: 0, icon: 'roundRect', itemWidth: 10, itemHeight: 10 },
    tooltip: createTooltip('axis'),
    grid: { left: 4, right: 20, top: 36, bottom: 4, containLabel: true },
    xAxis: { type: 'value', splitNumber: 3 },
    yAxis: { type: 'category', inverse: true, axisTick: { show: false }, axisLabel: { interval: 0, width: 130, overflow: 'truncate' }, data: bars.map((bar) => bar.target) },
    series: [createSeries('User', '#1f5fbf', 'userMicros'), createSeries('Kernel', '#e69f00', 'kernelMicros')],
  };
}

function createPlotOptions({ title, xAxis, categories, lines }) {
  const bars = categories.length > 0;
  const values = lines.flatMap((line) => line.points.map((point) => point.at(-1)));
  // One overloaded step would flatten every other on a linear scale.
  const useLogScale = !bars && Math.min(...values) > 0 && Math.max(...values) > 50 * Math.min(...values);
  return {
    title: createTitle(title),
    tooltip: createTooltip('item'),
    grid: { left: 8, right: 20, top: 36, bottom: bars ? 4 : 24, containLabel: true },
    xAxis: bars
      ? { type: 'category', data: categories, axisLabel: { interval: 0 } }
      : { type: 'value', name: xAxis, nameLocation: 'middle', nameGap: 24, splitLine: { show: false } },
    yAxis: { type: useLogScale ? 'log' : 'value' },
    series: lines.map(({ target, points }) => ({
      name: target,
      type: bars ? 'bar' : 'line',
      color: getColor(target),
      symbol: 'circle',
      barMaxWidth: 24,
      lineStyle: { width: 1.5 },
      emphasis: { focus: 'series' },
      data: bars ? points.flat() : points,
    })),
  };
}

const chartResizeObserver = new ResizeObserver((entries) => entries.forEach(({ target }) => echarts.getInstanceByDom(target)?.resize()));

function drawChart(container, options) {
  echarts.init(container, null, { renderer: 'svg' }).setOption({ animation: false, ...options });
  chartResizeObserver.observe(container);
}

function disposeCharts() {
  chartResizeObserver.disconnect();
  document.querySelectorAll('.chart').forEach((container) => echarts.dispose(container));
}
