package dev.storefront.api.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpMessageDecoderResult;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;

/**
 * Estimates the memory that a connection retains while the server waits for its client, and reports it to the
 * {@link ConnectionEvictor}. A connection with complete requests and an empty write buffer reports nothing.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on the result of a write or close here.
final class ConnectionMemoryHandler extends ChannelDuplexHandler {
    private static final int MAX_HEADER_COUNT = 256;
    // A stalled request's exchange and buffers. This also bounds the admission permits that stalled requests hold.
    private static final int STALLED_REQUEST_BYTES = 32 * 1024;
    private static final int QUEUED_REQUEST_BYTES = 512;
    private static final int HEADER_ENTRY_BYTES = 128;
    // In the worst case, an incomplete head is decoded into one header entry for every four bytes.
    private static final int INCOMPLETE_HEAD_FACTOR = HEADER_ENTRY_BYTES / 4;
    private static final int UNCOUNTED_HEAD_BYTES = 4096;
    private static final int MAX_CHUNK_FRAMING_BYTES = 12;
    private static final int MIN_PROGRESS_BYTES = 1024;

    /** Goes before the HTTP codec. */
    final ChannelHandler inputCounter = new ChannelInboundHandlerAdapter() {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof ByteBuf input) {
                undecodedBytes += input.readableBytes();
            }
            context.fireChannelRead(message);
        }
    };

    private final Channel channel;
    private final ConnectionTimeoutHandler state;
    private final ConnectionEvictor evictor;
    private long undecodedBytes;
    private long pendingRequestBytes;
    // The decoder's line buffer grows to the longest head and never shrinks.
    private int maxHeadBytes;
    private long reportedBytes;
    private boolean progressed;
    // Written only while the connection retains memory, and read by other event loops.
    private volatile long retainedInputBytes;
    private volatile long progressNanos;

    ConnectionMemoryHandler(Channel channel, ConnectionTimeoutHandler state, ConnectionEvictor evictor) {
        this.channel = channel;
        this.state = state;
        this.evictor = evictor;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        evictor.addConnection(this);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        evictor.removeConnection(this);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            countRequestHead(request);
        }
        if (message instanceof HttpContent content) {
            int length = content.content().readableBytes();
            undecodedBytes = Math.max(0, undecodedBytes - length - MAX_CHUNK_FRAMING_BYTES);
            if (state.getPendingRequestCount() > 1) {
                pendingRequestBytes += length + HEADER_ENTRY_BYTES;
            } else {
                progressed |= length >= MIN_PROGRESS_BYTES;
            }
        }
        context.fireChannelRead(message);
    }

    private void countRequestHead(HttpRequest request) {
        int headerCount = request.headers().size();
        // totalSize() excludes line terminators.
        int headBytes = request.decoderResult() instanceof HttpMessageDecoderResult result
                ? result.totalSize() + 2 * (headerCount + 2)
                : 0;
        undecodedBytes = Math.max(0, undecodedBytes - headBytes);
        maxHeadBytes = Math.max(maxHeadBytes, headBytes);
        pendingRequestBytes += QUEUED_REQUEST_BYTES + headBytes + (long) headerCount * HEADER_ENTRY_BYTES;
        if (headerCount > MAX_HEADER_COUNT) {
            request.setDecoderResult(DecoderResult.failure(
                    new TooLongHttpHeaderException("More than " + MAX_HEADER_COUNT + " headers")));
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
        reportRetainedBytes();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        // The client has read everything that was written before.
        progressed |= getUnsentBytes() == 0;
        if (message instanceof LastHttpContent) {
            pendingRequestBytes -= pendingRequestBytes / (state.getPendingRequestCount() + 1);
        }
        context.write(message, promise);
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        context.flush();
        reportRetainedBytes();
    }

    private void reportRetainedBytes() {
        boolean requestIsStalled = state.isReceivingBody() || state.getPendingRequestCount() > 1;
        long inputBytes = undecodedBytes * INCOMPLETE_HEAD_FACTOR
                + (requestIsStalled ? STALLED_REQUEST_BYTES + pendingRequestBytes : 0)
                + (maxHeadBytes > UNCOUNTED_HEAD_BYTES ? maxHeadBytes : 0);
        if (inputBytes == 0 && reportedBytes == 0 && getUnsentBytes() == 0) {
            return;
        }
        if (progressed || reportedBytes == 0) {
            progressNanos = System.nanoTime();
            progressed = false;
        }
        retainedInputBytes = inputBytes;
        reportedBytes = estimateRetainedBytes();
        evictor.updateRetainedBytes(this, reportedBytes);
    }

    long estimateRetainedBytes() {
        long unsentBytes = getUnsentBytes();
        return retainedInputBytes + (unsentBytes == 0 ? 0 : STALLED_REQUEST_BYTES + unsentBytes);
    }

    private long getUnsentBytes() {
        ChannelOutboundBuffer output = channel.unsafe().outboundBuffer();
        return output == null ? 0 : output.totalPendingWriteBytes();
    }

    long getProgressNanos() {
        return progressNanos;
    }

    /** Higher for a better eviction candidate. It reads another event loop's fields, so it is approximate. */
    long getIdleRank() {
        return state.getPendingRequestCount() > 0 ? -1 : 2L * state.getStalledSeconds() + (maxHeadBytes == 0 ? 1 : 0);
    }

    void closeConnection() {
        channel.close();
    }
}
