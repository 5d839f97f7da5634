//go:build !js

package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/packer"
	"github.com/holm-engine/holm/internal/formats/pack"
)

// folderOrPack opens a game's files, which are a folder or a pack.
func folderOrPack(name string) (fs.FS, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() && !strings.EqualFold(path.Ext(name), ".toml") {
		return pack.Open(name)
	}
	return content.Dir(name)
}

func packCommand(packs []game.Pack) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:     "pack DIR",
		Short:   "Pack a game folder into one file, or a GRPG manifest into GRPG's",
		Example: "  holm pack mygame -o mygame.holm",
		Args:    pathArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return packGame(cmd, packs, args[0], output) },
	}
	cmd.Flags().StringVarP(&output, "output", "o", "game"+pack.Extension, "the file to write")
	cmd.AddCommand(
		packManifestCommand("tex", "Texture", grpg.KindTextures, grpg.TexturesFile),
		packManifestCommand("tile", "Tile", grpg.KindTiles, grpg.TilesFile),
		packManifestCommand("obj", "Obj", grpg.KindObjects, grpg.ObjectsFile),
		packManifestCommand("npc", "Npc", grpg.KindNPCs, grpg.NPCsFile),
		packManifestCommand("item", "Item", grpg.KindItems, grpg.ItemsFile),
	)
	return cmd
}

func packGame(cmd *cobra.Command, packs []game.Pack, dir, output string) error {
	folder, err := content.Dir(dir)
	if err != nil {
		return err
	}
	// The next pack knows an earlier one by its name, and leaves it out.
	if !strings.EqualFold(path.Ext(output), pack.Extension) {
		return fmt.Errorf("%s: a pack's name must end in %s", output, pack.Extension)
	}
	if _, err := (source{files: folder, packs: packs}).load(cmd.ErrOrStderr()); err != nil {
		return err
	}
	progress, stop := imageProgress(cmd, "Packing")
	entries, err := pack.Build(cmd.Context(), folder, progress)
	stop()
	if err != nil {
		return err
	}
	data := pack.Encode(entries)
	if err := disk.WriteFile(output, data); err != nil {
		return err
	}
	var all, images, converted, before, after int
	for _, e := range entries {
		all += e.Size
		if e.Method == pack.JPEGXL {
			converted++
		}
		if e.Method == pack.JPEGXL || strings.EqualFold(path.Ext(e.Path), ".png") {
			images, before, after = images+1, before+e.Size, after+len(e.Data)
		}
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Packed %s into %s: %s\n", counted(len(entries), "file"), output, saving(all, len(data)))
	if before > 0 {
		fmt.Fprintf(out, "  %s, %d as JPEG XL: %s\n", counted(images, "image"), converted, saving(before, after))
	}
	return nil
}

func saving(before, after int) string {
	return fmt.Sprintf("%d bytes, from %d (%.0f%% saved)", after, before, 100*float64(before-after)/float64(before))
}

func packManifestCommand(name, list string, kind grpg.Kind, file string) *cobra.Command {
	job := packer.Job{Kind: kind}
	var output string
	cmd := &cobra.Command{
		Use:     name + " -m MANIFEST",
		Short:   fmt.Sprintf("Pack a manifest's [%s] entries into a %s file", list, kind),
		Example: "  holm pack " + name + " -m " + list + ".gcfg",
		Args:    pathArgs(0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return packManifest(cmd, job, output) },
	}
	cmd.Flags().StringVarP(&job.Manifest, "manifest", "m", "", "the GCFG manifest to read")
	cmd.Flags().StringVarP(&output, "output", "o", path.Base(file), "the file to write")
	if kind != grpg.KindTextures {
		cmd.Use += " -t TEXTURES"
		cmd.Flags().StringVarP(&job.Textures, "textures", "t", "", "the packed .grpgtex file, which gives each texture's id")
	}
	return cmd
}

func packManifest(cmd *cobra.Command, job packer.Job, output string) error {
	if job.Manifest == "" || job.Textures == "" && job.Kind != grpg.KindTextures {
		return fmt.Errorf("usage: %s", cmd.UseLine())
	}
	job.Manifest, job.Textures = asSpelledOnDisk(job.Manifest), asSpelledOnDisk(job.Textures)
	if sameFile(output, job.Manifest) || sameFile(output, job.Textures) {
		return fmt.Errorf("%s: is both an input and the output; give -o another name", output)
	}
	progress, stop := imageProgress(cmd, "Encoding textures")
	job.Progress = progress
	packed, warnings, err := packer.Pack(cmd.Context(), job)
	stop()
	if err != nil {
		return err
	}
	for _, w := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "holm: warning:", w)
	}
	return disk.WriteFile(output, packed)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
