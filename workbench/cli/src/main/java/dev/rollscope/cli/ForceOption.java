package dev.rollscope.cli;

import dev.rollscope.model.PluginApi;
import picocli.CommandLine.Option;

/** The {@code --force} option of commands that write files. */
@PluginApi
public final class ForceOption {
    @Option(names = "--force", description = "Replace existing files, except those that are being read.")
    boolean force;

    public boolean isGiven() {
        return force;
    }
}
