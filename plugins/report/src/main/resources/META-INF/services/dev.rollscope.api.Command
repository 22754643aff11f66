dev.rollscope.plugins.report.ReportCommand
dev.rollscope.plugins.report.extract.ExtractCommand
