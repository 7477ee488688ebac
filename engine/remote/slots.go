package remote

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"axbuild/engine/digest"
	"axbuild/engine/remote/reapi"
)

// A module's bundle is in slot 0, and an upload replaces it. Some servers, such as Bazel's reference
// server, accept that upload and keep the old value. There each new bundle takes the next free slot.
const maxSlots = 1 << 20

// A slot is what a server has at one of a module's numbers.
type slot struct {
	number int
	data   []byte
	// damage says why there is no data, though the slot is taken.
	damage error
}

func (s slot) taken() bool { return s.data != nil || s.damage != nil }

func (s slot) bundle() (bundle, error) {
	if s.damage != nil {
		return nil, s.damage
	}
	return decodeBundle(s.data)
}

// nameOf is what a module's parts are signed for, in whichever slot they are.
func (c *Cache) nameOf(module string) digest.Digest {
	return digest.OfParts("bundle", c.options.Namespace.Raw(), module)
}

func (c *Cache) slotName(module string, number int) digest.Digest {
	return digest.OfParts(c.nameOf(module).Raw(), strconv.Itoa(number))
}

func (c *Cache) read(ctx context.Context, module string, number int) (slot, error) {
	data, err := c.server.Get(ctx, c.slotName(module, number))
	if errors.Is(err, reapi.ErrDamaged) {
		return slot{number: number, damage: err}, nil
	}
	return slot{number: number, data: data}, err
}

// first returns slot 0.
func (c *Cache) first(ctx context.Context, module string) (slot, error) {
	return c.read(ctx, module, 0)
}

// last returns the last taken slot after 0, or one that is not taken. It doubles its steps, and then halves them.
func (c *Cache) last(ctx context.Context, module string) (last slot, err error) {
	for free := maxSlots; last.number+1 < free; {
		s, err := c.read(ctx, module, min(2*last.number+1, (last.number+free)/2))
		if err != nil {
			return slot{}, err
		}
		if s.taken() {
			last = s
		} else {
			free = s.number
		}
	}
	return last, nil
}

// newest returns the slot that has the module's latest bundle, or else slot 0.
func (c *Cache) newest(ctx context.Context, module string) (slot, error) {
	first, err := c.first(ctx, module)
	if !first.taken() {
		return first, err
	}
	if last, err := c.last(ctx, module); err != nil || last.taken() {
		return last, err
	}
	return first, nil
}

// replace puts a bundle in the place of the newest, or after it.
func (c *Cache) replace(ctx context.Context, module string, old slot, data []byte) error {
	if err := c.server.Put(ctx, c.slotName(module, old.number), data); err != nil || !old.taken() {
		return err
	}
	now, err := c.read(ctx, module, old.number)
	if err != nil || !bytes.Equal(now.data, old.data) {
		return err
	}
	return c.server.Put(ctx, c.slotName(module, old.number+1), data)
}
