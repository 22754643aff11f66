package dev.rollscope.adapters.support;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a column or top-level key holds, recognised by its name, ignoring case and punctuation. */
public enum ColumnOrKeyRole {
    FRAME(
            "frame tick framenumber frameno framenum frameindex frameid simframe gameframe netframe logicframe currentframe"
                    + " ticknumber tickno tickindex tickid simtick gametick currenttick turn turnnumber step 帧 帧号 逻辑帧"),
    HASH("hash checksum statehash statechecksum framehash synchash worldhash hashcode crc crc32 crc64 哈希 校验和"),
    ENTITY("id entityid entity eid unitid unit objectid object actorid actor netid name 实体 实体id"),
    PEER("peer peerid peername client clientid clientname localplayer localplayerid machine 客户端"),
    PLAYER("player playerid playerindex playername 玩家"),
    MATCH("match matchid"),
    /** Wall-clock time, which always differs between peers. */
    CLOCK("timestamp wallclock walltime 时间戳");

    private static final Map<String, ColumnOrKeyRole> BY_NAME = Stream.of(values())
            .flatMap(role -> Stream.of(role.names.strip().split(" ")).map(name -> Map.entry(name, role)))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** The likeliest first. */
    private final String names;

    ColumnOrKeyRole(String names) {
        this.names = " " + names + " ";
    }

    public static @Nullable ColumnOrKeyRole of(String name) {
        return BY_NAME.get(normalize(name));
    }

    public static String normalize(String name) {
        StringBuilder plain = new StringBuilder();
        for (char character : name.toLowerCase(Locale.ROOT).toCharArray()) {
            if (Character.isLetterOrDigit(character)) {
                plain.append(character);
            }
        }
        return plain.toString();
    }

    public boolean matches(String name) {
        return of(name) == this;
    }

    /** The position of the name that fits best, or -1. */
    public int bestIndexIn(List<String> candidates) {
        int best = -1;
        for (int at = 0; at < candidates.size(); at++) {
            if (matches(candidates.get(at)) && (best < 0 || rank(candidates.get(at)) < rank(candidates.get(best)))) {
                best = at;
            }
        }
        return best;
    }

    private int rank(String name) {
        return names.indexOf(" " + normalize(name) + " ");
    }
}
