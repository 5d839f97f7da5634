package bot

// Faster returns a config for a server whose zones run that many times faster than the real clock.
func Faster(c Config, speed int) Config {
	c.speed = speed
	return c
}
