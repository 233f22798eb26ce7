"""The build's part in the run that the balance lab opens on."""

from witless.rules import rules_of_book
from witless_widgets.site.source.project import Project


def make_lab_run(project: Project) -> None:
    """Play what the package's run lacks for this book's rules, if the book has a lab."""
    checked = project.build / "results" / project.fingerprint / "lab-run-checked"
    has_lab = any("BalanceLab" in text for text in project.chapters.values())
    if not has_lab or checked.exists():
        return
    # Importing the lab is slow, and most builds have no need of it.
    from witless_widgets.lab.stored_run import build_run

    build_run(rules_of_book(project.root, project.rules_file), project.lab_run)
    checked.parent.mkdir(parents=True, exist_ok=True)
    checked.touch()
