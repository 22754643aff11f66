package dev.rollscope.model.value;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an entity's id field by its name. */
public final class EntityIdNameMatcher {
    /** Best first. Not {@code targetId} or {@code typeId}, which name something else and may change. */
    private static final List<String> NAMES = List.of(("id netid networkid entityid guid uuid uid eid objectid"
                    + " instanceid networkobjectid ghostid actorid entity handle serial")
            .split(" "));

    private static final Pattern ANY_ID = Pattern.compile(".+(Id|ID|_id)");

    private EntityIdNameMatcher() {}

    /** A field such as {@code netId} or {@code guid}, else a first field such as {@code unitId}, else null. */
    public static @Nullable String idField(StructValue entity) {
        String best = null;
        int bestRank = NAMES.size();
        for (int at = 0; at < entity.size(); at++) {
            int rank = NAMES.indexOf(plain(entity.key(at)));
            if (rank >= 0 && rank < bestRank && canIdentify(entity.value(at))) {
                best = entity.key(at);
                bestRank = rank;
            }
        }
        boolean leadsWithId = best == null
                && entity.size() > 1
                && ANY_ID.matcher(entity.key(0)).matches()
                && canIdentify(entity.value(0));
        return leadsWithId ? entity.key(0) : best;
    }

    public static boolean canIdentify(Value value) {
        return value instanceof Value.Text
                || value instanceof Value.Int
                || value instanceof Value.Wide
                || (value instanceof Value.Real(double number) && number == Math.rint(number));
    }

    private static String plain(String key) {
        return (key.startsWith("m_") ? key.substring(2) : key).replace("_", "").toLowerCase(Locale.ROOT);
    }
}
