package dev.rollscope.plugins.diagnosis.regatta;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small game: boats sail by their players' inputs, and buoys come and go at random. */
final class RegattaGameState {
    private final RegattaLogStyle style;
    final double[] reach;
    final List<Integer> buoys = new ArrayList<>(List.of(1, 2, 3));
    int nextBuoy = 4;
    long dice;
    long points;
    long fatigue;

    /** Local, and hashed by mistake. */
    int zoom;

    /** Hashed, and not logged. */
    int tide;

    RegattaGameState(RegattaLogStyle style, int players, long seed) {
        this.style = style;
        reach = IntStream.range(0, players)
                .mapToDouble(player -> rounded(100 + player))
                .toArray();
        dice = seed;
    }

    RegattaGameState copy() {
        RegattaGameState copy = new RegattaGameState(style, reach.length, dice);
        System.arraycopy(reach, 0, copy.reach, 0, reach.length);
        copy.buoys.clear();
        copy.buoys.addAll(buoys);
        copy.nextBuoy = nextBuoy;
        copy.points = points;
        copy.fatigue = fatigue;
        copy.zoom = zoom;
        copy.tide = tide;
        return copy;
    }

    void step(int[] helm) {
        for (int player = 0; player < reach.length; player++) {
            reach[player] = rounded(reach[player] + (helm[player] + 1) * 0.37 + Math.sin(reach[player]) / 7);
        }
        fatigue++;
        if (draw() % 12 == 0) {
            buoys.add(nextBuoy++);
            points += buoys.removeFirst();
        }
    }

    long draw() {
        dice = dice * 6364136223846793005L + 1442695040888963407L;
        return dice >>> 33;
    }

    void roundUp() {
        reach[0] = style.arithmetic() == RegattaLogStyle.Arithmetic.FLOATS
                ? Math.nextUp((float) reach[0])
                : Math.nextUp(reach[0]);
    }

    private double rounded(double value) {
        return switch (style.arithmetic()) {
            case DOUBLES -> value;
            case FLOATS -> (float) value;
            case FIXED_POINT -> Math.rint(value * 256) / 256;
        };
    }

    String hash() {
        return Integer.toHexString(
                Objects.hash(Arrays.hashCode(reach), buoys, nextBuoy, dice, points, fatigue, zoom, tide));
    }

    /** Each top-level field as JSON, with single quotes. */
    Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put(
                "boats",
                entities(IntStream.range(0, reach.length).boxed().toList(), boat -> "'reach':" + printed(reach[boat])));
        fields.put("buoys", entities(buoys, buoy -> "'colour':" + buoy % 3 + ",'worth':" + buoy * 5));
        fields.put("tally", "{'nextBuoy':" + nextBuoy + ",'points':" + points + ",'fatigue':" + fatigue + "}");
        fields.put("sharedRandom", Long.toString(dice));
        fields.put("lens", "{'zoom':" + zoom + "}");
        return fields;
    }

    private String printed(double value) {
        return switch (style.arithmetic()) {
            case DOUBLES -> Double.toString(value);
            case FLOATS -> Float.toString((float) value);
            case FIXED_POINT -> Long.toString(Math.round(value * 256));
        };
    }

    private String entities(List<Integer> ids, IntFunction<String> body) {
        boolean map = style.entities() == RegattaLogStyle.Entities.MAP;
        String key = style.entities() == RegattaLogStyle.Entities.LIST_WITH_IDS ? "id" : "tag";
        return ids.stream()
                .map(id -> map
                        ? "'e" + id + "':{" + body.apply(id) + "}"
                        : "{'" + key + "':" + id + "," + body.apply(id) + "}")
                .collect(Collectors.joining(",", map ? "{" : "[", map ? "}" : "]"));
    }
}
