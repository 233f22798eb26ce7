from witless.cli.common import RulesOption, command_rules


def pull(rules: RulesOption = None):
    """Give the chance of a pull."""
    print(f"{command_rules(rules).tug.chance:.0%}")
