package ships

import (
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
)

// guideEvery is how often a missile makes sure that it still has something to chase.
const guideEvery = 500 * time.Millisecond

type launcherKeys struct {
	Missile game.Proto `kind:"creature" doc:"What it launches in space, which chases the victim and carries the blow"`
	At      game.Origin
}

type missileKeys struct {
	Fuel time.Duration `default:"10s" min:"100ms" max:"5m" doc:"How long it flies as a missile"`
}

type launching struct {
	launchers game.Lookup[game.Proto, launcherKeys]
	missiles  game.Lookup[game.Proto, missileKeys]
	warhead   game.Component[warhead]
	guide     game.Timer
}

// A warhead is a hit that was rolled at launch.
type warhead struct {
	From, Weapon, Victim game.ID
	Kind                 string `json:",omitempty"`
	Amount               int64
	Critical, Missed     bool `json:",omitempty"`
	// Spent is when the fuel runs out.
	Spent time.Duration
}

func (s *Rules) addMissiles(r *game.Registry) {
	s.launchers = game.Fields[launcherKeys](r, game.Items)
	s.missiles = game.Fields[missileKeys](r, game.Creatures)
	s.warhead = game.NewComponent(r, "ships.warhead", game.ComponentConfig[warhead]{})
	s.guide = r.SoftTimer("ships.guide", func(e game.Entity, _ game.Args) error { s.steer(game.Actor{Entity: e}); return nil })
	armed := map[game.Proto]bool{}
	for _, p := range s.launchers.All() {
		if !s.stats.IsWeapon(p.Key) {
			p.Value.At.Key("missile").Complain("%s launches missiles, but is no weapon; add weapon = true", p.Key.Name())
		}
		if missile := p.Value.Missile; named(r, missile) && !armed[missile] {
			armed[missile] = true
			r.OnCollide(missile.Name(), s.detonate)
		}
	}
	s.combat.Carry(s.launch)
}

func (s *Rules) launch(hit combat.Hit) (bool, error) {
	z := hit.Attacker.Zone()
	if !hit.Weapon.Exists() || !z.IsSpace() {
		return false, nil
	}
	keys, is := s.launchers.Of(hit.Weapon.Proto())
	if !is {
		return false, nil
	}
	e, err := z.Spawn(keys.Missile, hit.Attacker.Place())
	if err != nil {
		return false, nil //nolint:nilerr // with no room for a missile, the hit lands as any other
	}
	missile, flight := game.Actor{Entity: e}, s.fuel(keys.Missile)
	s.warhead.Set(e, warhead{hit.Attacker.ID(), hit.Weapon.ID(), hit.Victim.ID(), hit.Kind, hit.Amount, hit.Critical, hit.Missed, e.Clock() + flight})
	// One that has stats can be shot down.
	if s.combat.Fights(keys.Missile) {
		e.SetVar("side", game.Text(s.combat.Side(hit.Attacker)))
		s.combat.SetRespawns(missile, false)
	}
	// Whatever its launcher could fire at, it sees.
	h := missile.Handling()
	if radar := hit.Attacker.Handling().Radar; radar > h.Radar {
		h.Radar = radar
		missile.SetHandling(h)
	}
	missile.Follow(hit.Victim.Entity, 0)
	e.After(min(guideEvery, flight), s.guide)
	return true, nil
}

func (s *Rules) fuel(missile game.Proto) time.Duration {
	keys, _ := s.missiles.Of(missile)
	return keys.Fuel
}

func (s *Rules) steer(missile game.Actor) {
	w := s.warhead.Get(missile.Entity)
	victim, found := missile.Zone().Find(w.Victim)
	left := w.Spent - missile.Clock()
	if left <= 0 || !found || !missile.Detects(victim) || s.combat.Dead(game.Actor{Entity: victim}) {
		missile.Remove()
		return
	}
	missile.Follow(victim, 0)
	missile.After(min(guideEvery, left), s.guide)
}

// detonate passes through all but the victim.
func (s *Rules) detonate(missile, other game.Entity) error {
	w, z := s.warhead.Get(missile), missile.Zone()
	if other.ID() != w.Victim || s.combat.Dead(game.Actor{Entity: missile}) {
		return nil
	}
	missile.Remove()
	attacker, here := z.Find(w.From)
	if !here {
		return nil
	}
	weapon, _ := z.Find(w.Weapon)
	return s.combat.Damage(combat.Hit{
		Attacker: game.Actor{Entity: attacker}, Victim: game.Actor{Entity: other}, Weapon: weapon,
		Kind: w.Kind, Amount: w.Amount, Critical: w.Critical, Missed: w.Missed,
	})
}
