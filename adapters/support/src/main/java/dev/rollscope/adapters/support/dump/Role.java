package dev.rollscope.adapters.support.dump;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What a column or a top-level key is for, told by its name in any case and with any punctuation. */
public enum Role {
    FRAME(
            "frame tick framenumber frameno framenum frameindex frameid simframe gameframe netframe logicframe currentframe"
                    + " ticknumber tickno tickindex tickid simtick gametick currenttick turn turnnumber step 帧 帧号 逻辑帧"),
    HASH("hash checksum statehash statechecksum framehash synchash worldhash hashcode crc crc32 crc64 哈希 校验和"),
    ENTITY("id entityid entity eid unitid unit objectid object actorid actor netid name 实体 实体id"),
    PEER("peer peerid peername client clientid clientname localplayer localplayerid machine 客户端"),
    PLAYER("player playerid playerindex playername 玩家"),
    MATCH("match matchid"),
    /** The clock on the wall, which no two peers share. */
    CLOCK("timestamp wallclock walltime 时间戳");

    /** The likeliest first. */
    private final String names;

    Role(String names) {
        this.names = " " + names + " ";
    }

    public static String plain(String name) {
        StringBuilder plain = new StringBuilder();
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(plain::appendCodePoint);
        return plain.toString();
    }

    public boolean isNamed(String name) {
        return rank(name) >= 0;
    }

    /** The position of the name that fits best, or -1. */
    public int in(List<String> candidates) {
        return IntStream.range(0, candidates.size())
                .filter(at -> isNamed(candidates.get(at)))
                .boxed()
                .min(Comparator.comparingInt(at -> rank(candidates.get(at))))
                .orElse(-1);
    }

    private int rank(String name) {
        return names.indexOf(" " + plain(name) + " ");
    }
}
