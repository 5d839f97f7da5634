//go:build !js

package staff

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
)

const (
	// A server looks for orders every orderEvery. One that is not taken within takeWithin is void.
	orderEvery = 250 * time.Millisecond
	takeWithin = 30 * time.Second
	// answerWithin allows for the backup of a large save.
	answerWithin = 10 * time.Minute
)

// Order is [Service.Do] at the console, for a game that another process is serving.
// An act that concerns the running world goes to that process through the database.
func (s *Service) Order(ctx context.Context, name string, args Args) (Result, error) {
	if act, _ := Find(name); !act.live {
		return s.Do(ctx, Console(), name, args)
	}
	if err := s.heeded(ctx); err != nil {
		return Result{}, err
	}
	text, err := json.Marshal(args)
	var id int64
	if err == nil {
		err = s.db.Write.QueryRowContext(ctx, `INSERT INTO orders (at, act, args) VALUES ($1, $2, $3) RETURNING id`, int64(s.now()), name, string(text)).Scan(&id)
	}
	if err != nil {
		return Result{}, fmt.Errorf("leave an order for the server: %w", err)
	}
	for start := time.Now(); ; pause(ctx, orderEvery/5) {
		var state, answer string
		err := s.db.Read.QueryRowContext(ctx, `SELECT state FROM orders WHERE id = $1`, id).Scan(&state)
		if waited := time.Since(start); err == nil && (state == "waiting" && waited < takeWithin || state == "taken" && waited < answerWithin) {
			continue
		}
		// The order is withdrawn and read in one step, so that it is known whether it was taken.
		err = s.db.Write.QueryRowContext(context.WithoutCancel(ctx), `DELETE FROM orders WHERE id = $1 RETURNING state, answer`, id).Scan(&state, &answer)
		var result Result
		switch {
		case err != nil:
		case state == "waiting":
			err = errors.New("the server did not take the order, so nothing was done; see its log")
		case state == "taken":
			err = errors.New("the server took the order and has not answered; holm admin audit shows how it ended")
		case state == "failed":
			err = errors.New(answer)
		default:
			err = json.Unmarshal([]byte(answer), &result)
		}
		return result, err
	}
}

func (s *Service) takeOrders(ctx context.Context) error {
	waiting, err := db.Rows(ctx, s.db.Read, db.Column[int64], `SELECT id FROM orders WHERE state = 'waiting' AND at >= $1 ORDER BY id`, int64(s.now().add(-takeWithin)))
	for _, id := range waiting {
		err = errors.Join(err, s.takeOrder(ctx, id))
	}
	return err
}

func (s *Service) takeOrder(ctx context.Context, id int64) error {
	var name, text string
	err := s.db.Write.QueryRowContext(ctx, `UPDATE orders SET state = 'taken' WHERE id = $1 AND state = 'waiting' RETURNING act, args`, id).Scan(&name, &text)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	var args Args
	var result Result
	var answer []byte
	if err = json.Unmarshal([]byte(text), &args); err == nil {
		result, err = s.Do(ctx, Console(), name, args)
	}
	if err == nil {
		answer, err = json.Marshal(result)
	}
	state := "done"
	if err != nil {
		state, answer = "failed", []byte(err.Error())
	}
	_, err = s.db.Write.ExecContext(context.WithoutCancel(ctx), `UPDATE orders SET state = $1, answer = $2 WHERE id = $3`, state, string(answer), id)
	return err
}
