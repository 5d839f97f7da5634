package bot_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/holm-engine/holm/bot"
)

// This bot picks the nearest berry bush of a running meadow.
func Example() {
	if err := forage("localhost:4420"); err != nil {
		log.Fatal(err)
	}
}

func forage(address string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	ada, err := bot.Join(ctx, address, bot.Config{Account: "Ada", Password: "correct horse"})
	if err != nil {
		return err
	}
	defer ada.Close()

	var bush bot.Thing
	err = ada.WaitFor(ctx, func() (seen bool) {
		bush, seen = ada.Nearest("berry_bush")
		return seen && bush.State == "ripe"
	})
	if err != nil {
		return err
	}
	had := ada.Count("berries")
	if err := ada.Use(ctx, bush); err != nil {
		return err
	}
	if err := ada.WaitFor(ctx, func() bool { return ada.Count("berries") > had }); err != nil {
		return err
	}
	return ada.Say(ctx, fmt.Sprintf("I have %d berries.", ada.Count("berries")))
}
