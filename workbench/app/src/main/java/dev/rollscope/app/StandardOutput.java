package dev.rollscope.app;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;

/**
 * Standard output that reports failures, which {@code System.out} hides. If the reader of a pipe has left, as
 * {@code head} does, the failure is a {@link ClosedChannelException}.
 */
final class StandardOutput extends FileOutputStream {
    StandardOutput() {
        super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            super.write(bytes, offset, length);
        } catch (IOException e) {
            throw isPipe() && isClosed() ? new ClosedChannelException() : e;
        }
    }

    /** Unlike a file on a full disk, a pipe has no position. */
    private boolean isPipe() {
        try {
            return getChannel().position() < 0;
        } catch (IOException _) {
            return true;
        }
    }

    /** A non-blocking pipe that is merely full fails the stream too, but not the channel. */
    private boolean isClosed() {
        try {
            return getChannel().write(ByteBuffer.wrap(new byte[] {'\n'})) < 0;
        } catch (IOException _) {
            return true;
        }
    }
}
