package dev.storefront.api.web;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpRequest;
import java.util.HexFormat;

/**
 * Percent-encodes the characters that browsers and curl send unencoded, such as {@code |}, raw UTF-8 and a literal
 * {@code %}. WebFlux would reject those requests with an empty 400 before any filter runs.
 */
@ChannelHandler.Sharable
final class RequestTargetEncoder extends ChannelInboundHandlerAdapter {
    static final RequestTargetEncoder INSTANCE = new RequestTargetEncoder();

    // Without ';', so that it is data and does not start a matrix variable.
    private static final String ALLOWED_PUNCTUATION = "/?&=-._~+,:@!$'()*";

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            request.setUri(encodeTarget(request.uri()));
        }
        context.fireChannelRead(message);
    }

    /** Netty decodes the request line as one character for each byte. */
    private static String encodeTarget(String target) {
        StringBuilder encoded = null;
        for (int i = 0; i < target.length(); i++) {
            if (!isAllowed(target, i)) {
                encoded = encoded == null ? new StringBuilder().append(target, 0, i) : encoded;
                encoded.append('%').append(HexFormat.of().toHexDigits((byte) target.charAt(i)));
            } else if (encoded != null) {
                encoded.append(target.charAt(i));
            }
        }
        return encoded == null ? target : encoded.toString();
    }

    private static boolean isAllowed(String target, int index) {
        char c = target.charAt(index);
        if (c == '%') {
            return index + 2 < target.length()
                    && HexFormat.isHexDigit(target.charAt(index + 1))
                    && HexFormat.isHexDigit(target.charAt(index + 2));
        }
        return (c >= 'a' && c <= 'z')
                || (c >= 'A' && c <= 'Z')
                || (c >= '0' && c <= '9')
                || ALLOWED_PUNCTUATION.indexOf(c) >= 0;
    }
}
