package dev.rollscope.adapters.support;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnknownState;

/** A state that an adapter found cut or damaged. */
public final class LostState extends UnknownState {
    public LostState(Problem problem) {
        super(problem);
    }

    public static LostState report(Reading reading, Problem problem) {
        reading.report(problem);
        return new LostState(problem);
    }

    public static LostState cut(Reading reading, LogFile file, String message) {
        return report(reading, file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message));
    }
}
