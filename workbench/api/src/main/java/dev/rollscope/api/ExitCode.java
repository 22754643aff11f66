package dev.rollscope.api;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.PluginApi;

/** How a command ends. Scripts depend on the numbers. */
@PluginApi
public enum ExitCode {
    OK(0),
    DESYNC(1),
    ERROR(2),
    INCONCLUSIVE(3),
    OVER_BUDGET(4);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public static ExitCode of(Verdict verdict) {
        return switch (verdict) {
            case Verdict.InSync _ -> OK;
            case Verdict.Desync _ -> DESYNC;
            case Verdict.Inconclusive _ -> INCONCLUSIVE;
        };
    }

    public int number() {
        return number;
    }
}
