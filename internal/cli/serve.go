//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/watch"
)

func serveCommand(packs []game.Pack) *cobra.Command {
	cfg := server.Config{Packs: packs}
	var watching bool
	var record recordFlags
	var reach frontFlags
	var https httpsFlags
	var watchers watchingFlags
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Run a game, and serve its browser client",
		Long: "Run the game in DIR, or meadow if none is named, until interrupted.\n" +
			"Everything that players have been shown is saved, however the server ends.\n" +
			"A flag such as --max-players is also HOLM_MAX_PLAYERS, and max_players under [serve] in holm.toml.",
		Example: "  holm serve\n  holm serve mygame --watch\n  holm serve mygame --domain play.example.com\n  HOLM_MAX_PLAYERS=50 holm serve mygame",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cfg.MaxPlayers < 0 || cfg.MaxPerAddress < 0 {
				return fmt.Errorf("--max-players and --max-per-address cannot be negative; 0 lifts the limit")
			}
			if b := cfg.Backups; b.Keep < 1 || b.Every != 0 && b.Every < time.Second {
				return fmt.Errorf("--backup-keep must be at least 1, and --backup-every at least 1s; --backup-every 0 takes none")
			}
			if cfg.MaxBatch < 1 || cfg.MaxBatch > world.MaxBatch {
				return fmt.Errorf("--max-batch is %d; give from 1, which turns batching off, to %d", cfg.MaxBatch, world.MaxBatch)
			}
			if err := checkPeople(cfg.People); err != nil {
				return err
			}
			if err := watchers.prepare(cmd, &cfg); err != nil {
				return err
			}
			source, err := openGame(args)
			if err != nil {
				return err
			}
			source.packs = packs
			if cfg.Front, err = reach.parse(); err != nil {
				return err
			}
			var folder *watch.Folder
			if watching {
				if folder, err = startWatching(args, source); err != nil {
					return err
				}
			}
			if cfg.Game, err = source.load(cmd.ErrOrStderr()); err != nil {
				return err
			}
			cfg.DB, cfg.Files, cfg.Editing = cmp.Or(cfg.DB, source.save), source.files, editing(args, source)
			cfg.Backups.Folder = cmp.Or(cfg.Backups.Folder, backupFolder(cfg.DB, args))
			cfg.Client = supplyClient(cfg.Log)
			defer https.close()
			if err := https.prepare(cmd.Flags(), &cfg, savesFolder(args)); err != nil {
				return err
			}
			stopRecording, err := record.start(cmd, &cfg)
			if err != nil {
				return err
			}
			defer stopRecording()
			s, err := server.New(cmd.Context(), cfg)
			if err != nil {
				return err
			}
			if err := https.start(cmd.Context(), s); err != nil {
				cfg.Log.Error("HTTPS will not work", "error", err)
			}
			warnOfClearText(cmd.ErrOrStderr(), cfg, s.Address(), watchers.format == "text")
			sayRunning(cmd.OutOrStdout(), cfg, s)
			offerSetup(cmd, s)
			if s.ClassicAddress() != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "GRPG's client can connect to %s, with no password, as anyone whom no account has claimed.\n", s.ClassicAddress())
			}
			if s.IRCAddress() != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "IRC clients can connect to %s and join #world.\n", s.IRCAddress())
			}
			if address := s.QUICAddress(); address != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "Desktop clients use QUIC if they can reach UDP %s, and WebSocket if not.\n", address)
			}
			if watching {
				fmt.Fprintln(cmd.OutOrStdout(), "Files that you save are applied at once.")
				go keepReloading(cmd.Context(), folder, source, s, cmd.ErrOrStderr())
			}
			if err := watchers.run(cmd.Context(), s); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Saved and stopped.")
			return nil
		},
	}
	f := cmd.Flags()
	f.StringVar(&cfg.Listen, "listen", "127.0.0.1:4420", "the `HOST:PORT` to serve on; with HTTPS it is :443 unless you give it")
	f.StringVar(&cfg.Classic, "classic", "", "also let GRPG's client in, with no passwords, on `HOST:PORT`; it dials 127.0.0.1:4422")
	f.StringVar(&cfg.IRC.Listen, "irc", "", "also serve the game's chat to IRC clients on `HOST:PORT`")
	f.StringVar(&cfg.IRC.Cert, "irc-cert", "", "have the IRC port speak TLS, with the certificate in this PEM `FILE`")
	f.StringVar(&cfg.IRC.Key, "irc-key", "", "the PEM `FILE` of that certificate's private key")
	f.StringSliceVar(&cfg.IRC.Networks, "irc-network", nil, "let browsers' chat tabs reach the IRC server at this `ADDRESS`; repeat it for more")
	f.BoolVar(&watching, "watch", false, "apply scripts, definitions, maps and art whenever they are saved")
	f.StringVar(&cfg.DB, "db", "", dbUsage)
	f.StringVar(&cfg.WorldURL, "world-url", "", "the world's WebSocket `URL`, if it is not beside the address that players dial")
	f.IntVar(&cfg.MaxPlayers, "max-players", 5000, "the most players at once, past which logins wait in a queue; 0 lifts the limit")
	f.IntVar(&cfg.MaxBatch, "max-batch", world.MaxBatch, "under load, send neighbours' movement up to this many `TICKS` at a time; 1 turns that off")
	f.IntVar(&cfg.MaxPerAddress, "max-per-address", 60, "the most connections, and logins a minute, from one address; 0 lifts the limit")
	f.BoolVar(&cfg.Stats, "stats", false, "serve tick times, load and memory at /stats, to anyone; holm swarm reads them")
	f.DurationVar(&cfg.Backups.Every, "backup-every", 6*time.Hour, "how often to back the save up; 0 for never")
	f.IntVar(&cfg.Backups.Keep, "backup-keep", 8, "how many scheduled backups to keep")
	f.StringVar(&cfg.Backups.Folder, "backup-dir", "", "the `FOLDER` for scheduled backups (default backups, beside the save)")
	addQUICFlags(f, &cfg.QUIC)
	addPeopleFlags(f, &cfg.People)
	record.add(cmd)
	reach.add(f)
	https.add(f)
	watchers.add(f)
	addClusterFlags(f, &cfg.Cluster)
	addSettings(cmd)
	return cmd
}
