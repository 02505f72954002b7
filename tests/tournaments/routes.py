"""Every route, and the least that a visitor must be to use it in a private league."""

PAGES = {
    "nobody": """
        leagues search help help-page help-picture
        score-pad
        tap-record taps
        home health set_language sign-in sign-in-link sign-up sign-out lost-password
        password_reset_confirm ladders ladder bot bot-version table send-sheet table-seats join
        play room room-news room-record room-replay room-review room-rematch
        room-name room-renew-link game-rules
        room-resign room-standing
        open-tables join-table room-fill room-leave room-watch-link watch watch-news online-ratings
        captain captain-fixture send-report agree-report dispute-report captain-blank-card
        blank-results
        room-again
        restarting
    """,
    "outsider": """
        save-score-pad
        my-mistakes review-my-matches
        unsent account set-email new-token revoke-token new-bot invitation ask-to-organise
        my-page show-together unlink-player withdraw-claim download-data delete-account
    """,
    "player": """
        team-charts
        honours league-logo
        submit-entry starter-kit
        league dashboards dashboard player chances export-league export-tournament tournament
        averages
        own-seats player-matches claim-player
        weaknesses review-latest
        seats wall print-seating print-sheets print-prizes match replay review team blank-card
        fixtures calendar team-calendar
    """,
    "scorer": """
        log-match desk desk-scores confirm-results set-clock enter-result settle-report tap-match
        give-sanction lift-sanction
    """,
    "organiser": """
        answer-claim
        match-reports revoke-team-link print-team-links
        new-tournament roster edit-player members set-role revoke-invitation import upload
        discard-upload organise tournament-settings undo-round close-ladder lift-penalty
        next-round remove-tournament hall set-sign-up check-in revoke-code print-codes retry-match
        rearrange add-break add-fixture
        reseat-knockout choose-address hall-phones
        clubs answer-club licences settle-licence weights
        new-divisions new-cup edit-team transfer
        start-season next-season
        marking marks entry-sources tournament-records
        match-room close-match-room
        dismiss-team-differences
        publish published-zip
    """,
    "owner": "league-settings remove-league join-federation leave-federation",
    # For a bot's author, for those who may start leagues, or for the site's owner.
    "someone else": """
        bench-bot bot-source compare-bot enter-bot withdraw-bot
        new-league status retry-all organisers owner
        let-phones-connect stop-site stopped
        set-organiser
        removed-leagues
        backups back-up second-backup-folder upload-backup download-backup restore-backup
        keep-folder stop-folder
    """,
}

API = {
    "nobody": """
        list_leagues list_bots get_bot captain_fixtures send_report agree_report dispute_report
        open_room list_tables join_room watch_room
        get_bot_weaknesses
        list_comparisons get_comparison list_bot_matches
    """,
    "outsider": """
        upload_bot list_rooms review_bot
        get_my_mistakes review_my_rooms
        get_me change_me get_my_data delete_account unlink_player withdraw_claim
    """,
    "player": """
        list_teams claim_player
        get_player_weaknesses review_player
        get_calendar get_team_calendar
        submit_entry get_starter_kit
        get_league list_seasons league_standings league_ratings list_players list_tournaments
        get_tournament tournament_standings list_entrants list_penalties list_matches
        list_sanctions
        list_substitutions list_rotating_teams
        match_history get_match get_record export_league export_tournament
    """,
    "scorer": "log_match put_result give_sanction lift_sanction settle_report",
    "organiser": """
        change_member remove_member delete_player list_spellings forget_spelling change_player
        outstanding_reports list_team_links revoke_team_link
        list_claims accept_claim refuse_claim
        change_team transfer_player
        list_clubs accept_club remove_club list_licences settle_licence list_weights set_weight
        merge_players list_members invite create_tournament change_tournament next_round undo_round
        add_entrants withdraw swap_seats penalise lift_penalty reseat_knockout next_season
        add_break add_season_break add_fixture substitute
        rearrange_match open_match_room close_match_room
        list_invitations revoke_invitation add_house_bots export_marks export_sources export_records
        start_season get_season_start
        upload_file get_import read_again discard_import confirm_import
        list_team_differences dismiss_team_differences
    """,
    "owner": "change_league",
    "someone else": """
        name_seat get_room_links renew_room_link
        fill_room allow_watching
        create_league enter_bot withdraw_bot list_forfeits start_comparison
        get_room make_move get_room_record open_rematch ask_for_room_review get_room_review
        resign hand_over_seat take_seat_back
    """,
}
