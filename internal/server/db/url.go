//go:build !js

package db

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	connectTimeout = 5 * time.Second
	// urlForm is in two pieces, or it would be taken for a secret and hidden.
	urlForm = "postgres:// followed by USER:PASSWORD@HOST:PORT/DATABASE"
)

// address matches what is meant as a database server's address, well or badly, and so must never name a file.
var address = regexp.MustCompile(`(?i)^\s*([a-z][a-z0-9+]+://|postgres(ql)?:|(host|dbname|user|password)=)`)

// IsURL reports whether a save is named by a database server's address, and not by a file's path.
func IsURL(save string) bool { return address.MatchString(save) }

// Name returns how a save is named in messages, which is without its password.
func Name(save string) string {
	if !IsURL(save) {
		return save
	}
	u, err := parseURL(save)
	if err != nil {
		return "that URL"
	}
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	u.RawQuery = ""
	return u.String()
}

var unfit = regexp.MustCompile(`[^\pL\pN_]+`)

// urlStem returns the names of a save's database and schema, fit for the name of a file.
func urlStem(save string) string {
	var words string
	if u, err := parseURL(save); err == nil {
		words = u.Path + " " + u.Query().Get("search_path")
	}
	return cmp.Or(strings.Trim(unfit.ReplaceAllString(words, "-"), "-"), "world")
}

// parseURL never quotes its input: in a URL that is wrong, any part may be a piece of the password.
func parseURL(save string) (*url.URL, error) {
	save = strings.TrimSpace(save)
	scheme, rest, found := strings.Cut(save, "://")
	if scheme = strings.ToLower(scheme); !found || scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("a save is a file or a PostgreSQL database; write its URL as " + urlForm)
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil || strings.Contains(save, "#") || strings.Contains(u.EscapedPath()+u.RawQuery, "@") {
		return nil, errors.New("the database's URL cannot be read; write it as " + urlForm +
			", and in the password write / as %2F, ? as %3F, # as %23, @ as %40, % as %25 and a space as %20")
	}
	return u, nil
}

// configOf returns how to connect to a save. What the URL sets comes before the defaults here.
func configOf(save string, defaults map[string]string) (*pgx.ConnConfig, error) {
	u, err := parseURL(save)
	if err != nil {
		return nil, err
	}
	config, err := pgx.ParseConfig(u.String())
	if err != nil {
		// The error itself quotes the URL.
		cause := errors.Unwrap(err)
		if cause == nil {
			cause = errors.New("a setting is not valid")
		}
		return nil, fmt.Errorf("database %s: %w; check the port, and what follows the ? in its URL", Name(save), cause)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// Each end notices within ten seconds that the other's machine has gone. The server then frees its locks.
	dialer := net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 4 * time.Second, Interval: 2 * time.Second, Count: 3}}
	config.DialFunc = dialer.DialContext
	for _, settings := range []map[string]string{defaults, {
		"application_name": "holm", "client_encoding": "UTF8", "synchronous_commit": "on", "jit": "off",
		"tcp_keepalives_idle": "4", "tcp_keepalives_interval": "2", "tcp_keepalives_count": "3", "tcp_user_timeout": "10000",
	}} {
		for key, value := range settings {
			if _, set := config.RuntimeParams[key]; !set {
				config.RuntimeParams[key] = value
			}
		}
	}
	return config, nil
}
