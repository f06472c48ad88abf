package dev.storefront.api.catalog.csv;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** Converts HTML to plain text, with one line per paragraph or list item. */
final class HtmlToTextConverter {
    private static final Pattern HORIZONTAL_WHITESPACE = Pattern.compile("\\h{2,}|[\\h&&[^ ]]");

    private HtmlToTextConverter() {}

    static @Nullable String convertToText(@Nullable String html) {
        if (html == null || (html.indexOf('<') < 0 && html.indexOf('&') < 0)) {
            return html;
        }
        boolean hasTags = html.contains("</");
        StringBuilder text = new StringBuilder();
        Jsoup.parseBodyFragment(html).body().traverse(new NodeVisitor() {
            @Override
            public void head(Node node, int depth) {
                if (node instanceof TextNode textNode) {
                    text.append(hasTags ? textNode.text() : textNode.getWholeText());
                }
                tail(node, depth);
            }

            @Override
            public void tail(Node node, int depth) {
                if (node instanceof Element element && (element.isBlock() || element.nameIs("br"))) {
                    text.append(element.nameIs("td") || element.nameIs("th") ? ' ' : '\n');
                }
            }
        });
        return HORIZONTAL_WHITESPACE
                .matcher(text)
                .replaceAll(" ")
                .lines()
                .map(CellEscaper::trimWhitespace)
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }
}
