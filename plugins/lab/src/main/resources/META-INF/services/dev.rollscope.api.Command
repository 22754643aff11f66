dev.rollscope.lab.cli.LabCommand
