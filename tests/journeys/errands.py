"""For the random walk: the jobs that take several steps, each through the window's own controls."""

from PySide6.QtWidgets import QPushButton

from autok_gui.ui.dialogs.add_file import AddFileDialog
from autok_gui.ui.dialogs.periods import PeriodsDialog
from autok_gui.ui.dialogs.report import ReportDialog


class Errands:
    def __init__(self, walker):
        self.walker, self.user, self.random = walker, walker.user, walker.random
        self._awaited = None

    @property
    def sidebar(self):
        return self.user.workspace.sidebar

    def change_goal(self):
        self._pick_any(self.sidebar.aim.goal)

    def change_outcome(self):
        self._pick_any(self.sidebar.aim.outcome)

    def take_another_reading(self):
        self._click_any([*self.sidebar.aim.units, *self.sidebar.aim.others])

    def answer_a_question(self):
        self._click_any(self.user.workspace.notices.findChildren(QPushButton))

    def quote_a_comment(self):
        self._click_any(self.user.workspace.cards.comments.ticks.values())

    def make_even_groups(self):
        self.sidebar.more.setChecked(True)
        self.user.pick("method", "even")
        self._pick_any(self.sidebar.amounts.even_total)

    def add_a_file(self):
        """Joins the buyers to the orders, and stacks any other table on itself."""
        name = self.user.analysis.source.name
        self.walker.wanted_file = "buyers.csv" if name == "order_lines.csv" else name
        self._run(self.user.commands.add_file, AddFileDialog)

    def compare_periods(self):
        self.user.commands.periods.trigger()
        for dialog in self.user.window.findChildren(PeriodsDialog):
            dialog.view.day.setDate(dialog.view.day.date().addDays(self.random.randint(-400, 400)))
            dialog.view.compare.click()

    def export_a_typing_tool(self):
        self.user.settle()
        self.user.commands.typing_tool.trigger()

    def save_slides_from_a_template(self):
        self.user.settle()
        self.walker.wanted_file = "template.pptx"
        self._run(self.user.commands.report, ReportDialog)

    def save_and_reopen(self):
        self.user.settle()
        self.user.commands.save_as.trigger()
        self.user.settle()
        self.user.window.opener.open(self.walker.folder / "out.autok")

    def fill_in(self, dialog):
        """Whether an errand was waiting for this dialog, and has closed it."""
        if type(dialog) is not self._awaited:
            return False
        if isinstance(dialog, ReportDialog):
            dialog.pick.click()
        else:
            self.user.settle()
        dialog.accept()
        dialog.hide()
        return True

    def _run(self, command, dialog):
        self._awaited = dialog
        command.trigger()
        self._awaited = self.walker.wanted_file = None

    def _pick_any(self, field):
        if field.isVisible() and field.count():
            field.setCurrentIndex(self.random.randrange(field.count()))

    def _click_any(self, buttons):
        if shown := [each for each in buttons if each.isVisible()]:
            self.random.choice(shown).click()


ERRANDS = (
    Errands.change_goal,
    Errands.change_outcome,
    Errands.take_another_reading,
    Errands.answer_a_question,
    Errands.quote_a_comment,
    Errands.make_even_groups,
    Errands.add_a_file,
    Errands.compare_periods,
    Errands.export_a_typing_tool,
    Errands.save_slides_from_a_template,
    Errands.save_and_reopen,
)
