//go:build !js

package certs

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"go.uber.org/zap/zapcore"
)

// zapToSlog passes certmagic's log on as debugging. What an operator must know is told from its events.
type zapToSlog struct {
	log    *slog.Logger
	fields []zapcore.Field
}

func (z zapToSlog) Enabled(level zapcore.Level) bool {
	return level >= zapcore.InfoLevel && z.log.Enabled(context.Background(), slog.LevelDebug)
}

func (z zapToSlog) With(fields []zapcore.Field) zapcore.Core {
	return zapToSlog{z.log, slices.Concat(z.fields, fields)}
}

func (z zapToSlog) Check(e zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if z.Enabled(e.Level) {
		return checked.AddCore(e, z)
	}
	return checked
}

func (z zapToSlog) Write(e zapcore.Entry, fields []zapcore.Field) error {
	values := zapcore.NewMapObjectEncoder()
	for _, f := range slices.Concat(z.fields, fields) {
		// Whole objects are left out, since an account holds its key.
		if f.Type == zapcore.StringType || f.Type == zapcore.ErrorType {
			f.AddTo(values)
		}
	}
	var attrs []slog.Attr
	for _, key := range slices.Sorted(maps.Keys(values.Fields)) {
		attrs = append(attrs, slog.Any(key, values.Fields[key]))
	}
	z.log.LogAttrs(context.Background(), slog.LevelDebug, "acme: "+e.Message, attrs...)
	return nil
}

func (zapToSlog) Sync() error { return nil }
