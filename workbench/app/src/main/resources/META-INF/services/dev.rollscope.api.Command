dev.rollscope.app.diff.DiffCommand
dev.rollscope.app.stats.StatsCommand
dev.rollscope.app.inspect.StateCommand
dev.rollscope.app.inspect.AttributeTraceCommand
dev.rollscope.app.check.CheckCommand
dev.rollscope.app.convert.ConvertCommand
