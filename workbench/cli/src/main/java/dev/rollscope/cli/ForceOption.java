package dev.rollscope.cli;

import picocli.CommandLine.Option;

public final class ForceOption {
    @Option(names = "--force", description = "Replace files that exist, whoever wrote them. An input never is.")
    boolean force;

    public boolean isGiven() {
        return force;
    }
}
