"""The scorekeeper's routes."""

from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from scoring.released import old_forms
from scoring.released import urls as released
from scoring.views import (
    chips,
    corrections,
    files,
    finish_evening,
    game_actions,
    guide,
    history,
    home,
    languages,
    leaderboard,
    new_game,
    offline,
    outbox,
    past,
    payments,
    pictures,
    players,
    seats,
    settling,
    sharing,
    spreadsheets,
    summaries,
    table_page,
    tables,
    watching,
)


class PublicId(StringConverter):
    regex = "[0-9a-f]{16}"


register_converter(PublicId, "id")

game = [
    path("news/", outbox.news, name="news"),
    path("rounds/", old_forms.reloading(table_page.record), name="record"),
    path("", offline.or_kept(table_page.show), name="game"),
    path("rounds/<int:number>/", old_forms.reloading(corrections.correct), name="round"),
    path(
        "rounds/<int:number>/preview/",
        old_forms.reloading(corrections.preview),
        name="round_preview",
    ),
    path("rounds/<int:number>/strike/", corrections.strike, name="strike"),
    path("undo/", game_actions.undo, name="undo"),
    path("adjust/", game_actions.adjust, name="adjust"),
    path("rules/", guide.of_game, name="rules"),
    path("rules/change/", game_actions.change_rules, name="change_rules"),
    path("more/", game_actions.more, name="more"),
    path("date/", game_actions.date, name="game_date"),
    path("log/", game_actions.changes, name="log"),
    path("end/", game_actions.end, name="end"),
    path("reopen/", game_actions.reopen, name="reopen"),
    path("rematch/", game_actions.rematch, name="rematch"),
    path("delete/", game_actions.delete, name="delete"),
    path("restore/", game_actions.restore, name="restore"),
    path("players/", seats.show, name="players"),
    path("players/join/", seats.join, name="join"),
    path("players/sit-out/", seats.sit_out, name="sit_out"),
    path("players/leave/", seats.leave, name="leave"),
    path("players/rename/", seats.rename, name="rename_seat"),
    path("players/reseat/", seats.reseat, name="reseat"),
    path("chips/", chips.show, name="chips"),
    path("chips/stakes/", chips.stakes, name="stakes"),
    path("chips/top-up/", chips.top_up, name="top_up"),
    path("sheet/", summaries.whole_sheet, name="sheet"),
    path("summary/", summaries.game, name="summary"),
    path("send/", pictures.send_game, name="send_game"),
    path("picture.svg", pictures.of_game, name="game_picture"),
    path("totals/", past.correct, name="correct_past_game"),
    path("export.json", files.game_json, name="game_json"),
    path("export.csv", files.game_csv, name="game_csv"),
    *released.game,
]

session = [
    path("summary/", summaries.session, name="session_summary"),
    path("send/", pictures.send_evening, name="send_evening"),
    path("picture.svg", pictures.of_evening, name="evening_picture"),
    path("finish/", finish_evening.finish, name="finish"),
    path("reopen/", finish_evening.reopen, name="reopen_evening"),
    path("settle/", old_forms.or_paid_before(settling.settle), name="settle"),
    path("settle/pay/", payments.pay, name="pay"),
    path("settle/tonight-paid/", settling.tonight_paid, name="tonight_paid"),
    path("settle/here/", settling.who_is_here, name="who_is_here"),
    path("settle/earlier-paid/", settling.earlier_paid, name="earlier_paid"),
    path("settle/not-paid/", settling.not_paid, name="session_not_paid"),
    path("share/", sharing.share_session, name="share"),
    path("live/", watching.live, name="live"),
    path("live/poll/", watching.live_poll, name="live_poll"),
    path("watch-link/", sharing.replace_watch_link, name="replace_watch_link"),
    *released.session,
]

table = [
    path("", tables.show, name="table"),
    path("share/", sharing.share_table, name="share_table"),
    path("share/members-link/", sharing.replace_members_link, name="replace_members_link"),
    path("keeper-link/", sharing.replace_keeper_link, name="replace_keeper_link"),
    path("tab/", settling.show, name="tab"),
    path("tab/payments/", payments.listed, name="payments"),
    path("tab/treasurer/", settling.treasurer, name="treasurer"),
    path("tab/debt/", payments.old_debt, name="old_debt"),
    path("imports/<int:number>/undo/", spreadsheets.undo, name="undo_import"),
    path("seasons/", leaderboard.settings, name="seasons"),
    path("erase/", tables.erase, name="erase"),
    path("export.json", files.table_json, name="table_json"),
    path("results.csv", files.table_csv, name="table_csv"),
]

player = [
    path("", players.show, name="player"),
    path("rename/", players.rename, name="rename"),
    path("merge/", players.merge, name="merge"),
    path("retire/", players.retire, name="retire"),
]

# Polls come first, being most of all requests.
urlpatterns = [
    path("watch/", watching.watch, name="watch"),
    path("games/<id:game_id>/", include(game)),
    path("", offline.or_kept(home.show), name="home"),
    path("play/", offline.page, name="play"),
    path("play/files/", offline.files, name="play_files"),
    path("games/", history.history, name="history"),
    path("games/new/", new_game.start, name="new_game"),
    path("games/new/line-up/", new_game.line_up, name="line_up"),
    path("games/past/", past.add, name="add_past_game"),
    path("sessions/<id:session_id>/", include(session)),
    path("tables/", tables.choose, name="tables"),
    path("tables/new/", tables.start, name="new_table"),
    path("tables/<id:table_id>/", include(table)),
    path("players/<int:player_id>/", include(player)),
    path("leaderboard/", leaderboard.show, name="leaderboard"),
    path("leaderboard/records/", leaderboard.records, name="records"),
    path("leaderboard/champions/", leaderboard.champions, name="champions"),
    path("leaderboard/send/", leaderboard.send, name="send_leaderboard"),
    path("leaderboard/picture.svg", leaderboard.picture, name="leaderboard_picture"),
    path("import/", old_forms.or_with_cells(files.upload), name="import"),
    path("import/preview/", spreadsheets.preview_again, name="import_preview"),
    path("how-to-play/", guide.how_to_play, name="how_to_play"),
    path("language/", languages.choose, name="language"),
    path("keep/", sharing.keep, name="keep"),
    path("members/", sharing.enter_as_member, name="members"),
    path("watch/poll/", watching.poll, name="watch_poll"),
    path("watch/rules/", watching.rules, name="watch_rules"),
    *released.site,
]
