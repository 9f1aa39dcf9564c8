"""Each game's part of a hand's page. Its template is `templates/admin/games/NAME/hand.html`."""

from games.admin.reports.report import Report
from games.hokm.report import HokmReport
from games.pasur.report import PasurReport

REPORTS: dict[str, Report] = {report.name: report for report in (HokmReport(), PasurReport())}
