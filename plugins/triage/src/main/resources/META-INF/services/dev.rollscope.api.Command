dev.rollscope.plugins.triage.cli.TriageCommand
