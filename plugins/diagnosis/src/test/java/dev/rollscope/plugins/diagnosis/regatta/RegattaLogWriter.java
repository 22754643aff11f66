package dev.rollscope.plugins.diagnosis.regatta;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes one peer's log in a {@link RegattaLogStyle}. */
final class RegattaLogWriter {
    private final RegattaLogStyle style;
    private final StringBuilder text = new StringBuilder();
    private final Map<Integer, Map<String, String>> states = new HashMap<>();

    RegattaLogWriter(RegattaMatch match, int self, String rules) {
        style = match.style();
        line("'type':'header','match':'race','ringSize':16,'local':['lens'],'meta':{'rules':'" + rules + "'},"
                + (self == RegattaPeer.SERVER ? "'role':'server'" : "'players':[" + self + "]"));
    }

    void inputs(int frame, int[] helm) {
        for (int player = 0; player < helm.length; player++) {
            line("'type':'input','frame':" + frame + ",'player':" + player + ",'value':{'helm':" + helm[player] + "}");
        }
    }

    void restore(int frame, String source, RegattaGameState state) {
        String readBack = "";
        if (style.readsBack()) {
            states.put(frame, state.fields());
            readBack = ",'hash':'" + state.hash() + "'"
                    + (style.states() == RegattaLogStyle.States.NONE ? "" : ",'state':" + object(state.fields()));
        }
        line("'type':'restore','frame':" + frame + ",'source':'" + source + "'" + readBack);
    }

    void pass(int frame, int confirmed, int[] helm, IntPredicate guessed, RegattaGameState state) {
        String inputs = IntStream.range(0, helm.length)
                .mapToObj(player -> "'" + player + "':{'helm':" + helm[player] + "}")
                .collect(Collectors.joining(","));
        String predicted =
                Arrays.toString(IntStream.range(0, helm.length).filter(guessed).toArray());
        line("'frame':" + frame + ",'confirmed':" + confirmed + ",'inputs':{" + inputs + "},'predicted':" + predicted
                + ",'hash':'" + state.hash() + "'" + state(frame, state.fields()));
    }

    private String state(int frame, Map<String, String> fields) {
        Map<String, String> base = states.get(frame - 1);
        states.put(frame, fields);
        if (style.states() == RegattaLogStyle.States.PATCHES && base != null) {
            Map<String, String> changed = new LinkedHashMap<>(fields);
            changed.entrySet().removeAll(base.entrySet());
            return ",'patch':" + object(changed);
        }
        boolean logged = style.states() != RegattaLogStyle.States.NONE
                && (style.states() != RegattaLogStyle.States.EVERY_TENTH || frame % 10 == 0);
        return logged ? ",'state':" + object(fields) : "";
    }

    private static String object(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> "'" + field.getKey() + "':" + field.getValue())
                .collect(Collectors.joining(",", "{", "}"));
    }

    private void line(String fields) {
        text.append('{').append(fields).append("}\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
