dev.rollscope.plugins.replay.cli.ReplayCommand
