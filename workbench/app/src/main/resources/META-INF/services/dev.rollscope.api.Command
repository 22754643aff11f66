dev.rollscope.app.diff.DiffCommand
dev.rollscope.app.stats.StatsCommand
dev.rollscope.app.state.StateCommand
dev.rollscope.app.trace.TraceCommand
dev.rollscope.app.check.CheckCommand
dev.rollscope.app.convert.ConvertCommand
