dev.rollscope.plugins.lab.cli.LabCommand
