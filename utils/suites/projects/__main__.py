"""Builds real projects with StackVM, unchanged, and runs their own tests."""

import argparse
import sys

from harness import process
from harness.paths import BUILD
from suites import record
from suites.projects.catalogue import PROJECTS
from suites.projects.project import Project, Workspace
from suites.record import Record, Verdict


def parse_arguments() -> argparse.Namespace:
    """Read the command line."""
    known = [project.name for project in PROJECTS]
    parser = argparse.ArgumentParser(prog="scripts/test-projects", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROJECT", help=f"of {', '.join(known)}")
    record.add_common_options(parser)
    options = parser.parse_args()
    for name in options.names:
        if name not in known:
            parser.error(f"unknown project '{name}'; choose from {', '.join(known)}")
    return options


def check(project: Project, options: argparse.Namespace) -> dict[str, Verdict]:
    """Build a project and run its tests, one at a time, as they may share files."""
    workspace = Workspace(BUILD / "projects" / project.name, options.prefix.resolve(), options.jobs)
    run = Record(workspace.folder, resume=options.resume)
    print(f"Building {project.name} in {workspace.folder}", file=sys.stderr, flush=True)
    built = project.build(workspace)
    if built.status != "passed":
        return {"the build": built}
    commands = project.tests(workspace)
    if not commands:
        return {"the build": Verdict("failed", "it has no tests")}
    for name in run.unfinished(name for name in commands if name not in project.skipped):
        run.add({name: workspace.test(name, commands[name])})
    skipped = {name: Verdict("skipped", reason) for name, reason in project.skipped.items()}
    return {name: run.verdicts[name] for name in commands if name not in skipped} | skipped


def main() -> int:
    """Check the chosen projects, and return the exit status."""
    options = parse_arguments()
    record.use_toolchain(options.prefix)
    everything: list[Verdict] = []
    for project in PROJECTS:
        if project.name in options.names or not options.names:
            verdicts = check(project, options)
            print(f"{project.name}: {record.count(verdicts.values())}")
            record.print_exceptions(verdicts)
            sys.stdout.flush()
            everything += verdicts.values()
    print(record.count(everything))
    return 1 if any(verdict.status == "failed" for verdict in everything) else 0


process.exit_with(main)
