package dev.rollscope.plugins.lab.netcode.wire;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import java.util.zip.CRC32C;

/**
 * One datagram, reused. The envelope is a checksum and the session (four bytes each), the channel and the number of
 * frames (a byte each), then the kind, player, connection, sequence number and first frame as varints.
 */
public final class NetcodePacket {
    public static final int MAX_BYTES = 1199;
    public static final int MAX_FRAMES = 255;
    public static final int WIFI = 0;
    public static final int MOBILE = 1;

    private static final int CHECKED_FROM = 4;
    private static final int CHANNEL_AT = 8;
    private static final int FRAME_COUNT_AT = 9;

    private final VarintBuffer bytes = new VarintBuffer();
    private final CRC32C checksum = new CRC32C();
    private final byte[] channelAndCount = new byte[2];

    private int session;
    private PacketType kind = PacketType.LOGIN;
    private int player;
    private int connection;
    private int sequence;
    private int firstFrame;

    /** Writes the envelope, and returns the buffer to write the body into. */
    public VarintBuffer begin(int session, PacketType kind, int player, int connection, int sequence, int firstFrame) {
        this.kind = kind;
        this.sequence = sequence;
        this.firstFrame = firstFrame;
        bytes.clear().putInt(0).putInt(session).putVarint(0).putVarint(0);
        bytes.putVarint(PacketType.ALL.indexOf(kind))
                .putVarint(player)
                .putVarint(connection)
                .putVarint(sequence);
        return kind.carriesFrames() ? bytes.putVarint(firstFrame) : bytes;
    }

    public void seal(int channel, int frameCount) {
        if (bytes.length() > MAX_BYTES) {
            throw new IllegalStateException("A " + kind + " packet has " + bytes.length() + " bytes.");
        }
        bytes.array()[CHANNEL_AT] = (byte) channel;
        bytes.array()[FRAME_COUNT_AT] = (byte) frameCount;
        bytes.setInt(0, checksum());
    }

    /** Reads the envelope, and leaves {@link #bytes} at the body. */
    public void open(byte[] data, int length) {
        if (length > MAX_BYTES) {
            throw new MalformedPacketException("the datagram is too long");
        }
        int stated = bytes.clear().putBytes(data, 0, length).fixedInt();
        session = bytes.fixedInt();
        bytes.bytes(channelAndCount, 0, channelAndCount.length);
        if (stated != checksum() || channel() > MOBILE) {
            throw new MalformedPacketException("the envelope is damaged");
        }
        kind = PacketType.ALL.get(bytes.varint(PacketType.ALL.size() - 1));
        player = bytes.varint(AgreedMatchParameters.MAX_PLAYERS);
        connection = bytes.varint(Integer.MAX_VALUE);
        sequence = bytes.varint(Integer.MAX_VALUE);
        firstFrame = kind.carriesFrames() ? bytes.varint(Integer.MAX_VALUE - MAX_FRAMES) : 0;
    }

    private int checksum() {
        checksum.reset();
        checksum.update(bytes.array(), CHECKED_FROM, bytes.length() - CHECKED_FROM);
        return (int) checksum.getValue();
    }

    public VarintBuffer bytes() {
        return bytes;
    }

    public int session() {
        return session;
    }

    public PacketType kind() {
        return kind;
    }

    /** Whose link it travels on, in either direction. */
    public int player() {
        return player;
    }

    /** Rises with each new login, so that packets of an earlier connection are ignored. */
    public int connection() {
        return connection;
    }

    public int sequence() {
        return sequence;
    }

    public int channel() {
        return Byte.toUnsignedInt(bytes.array()[CHANNEL_AT]);
    }

    public int firstFrame() {
        return firstFrame;
    }

    public int frameCount() {
        return Byte.toUnsignedInt(bytes.array()[FRAME_COUNT_AT]);
    }

    public int lastFrame() {
        return firstFrame + frameCount() - 1;
    }
}
