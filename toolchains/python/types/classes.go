package types

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
)

// Derives reports whether class is ancestor or inherits from it.
func (u *Universe) Derives(class, ancestor string) bool {
	ancestor = Unalias(ancestor)
	line := []string{class}
	if defined := u.Unit.Classes[class]; defined != nil {
		line = defined.MRO
	}
	for _, symbol := range line {
		for symbol = Unalias(symbol); symbol != ""; symbol = builtinExceptions[symbol] {
			if symbol == ancestor {
				return true
			}
		}
	}
	return false
}

// Family lists a class and its descendants. Each also stands for its subclasses outside the verified sources.
func (u *Universe) Family(class string) []string {
	if defined := u.Unit.Classes[class]; defined != nil {
		return append([]string{class}, defined.Subclasses...)
	}
	return []string{class}
}

// Ancestry lists the classes of the unit in a class's resolution order.
func (u *Universe) Ancestry(class string) []*program.Class {
	var line []*program.Class
	if defined := u.Unit.Classes[class]; defined != nil {
		for _, symbol := range defined.MRO {
			if ancestor := u.Unit.Classes[symbol]; ancestor != nil {
				line = append(line, ancestor)
			}
		}
	}
	return line
}

// Number tells the classes of the unit apart.
func (u *Universe) Number(class string) int {
	if u.numbers == nil {
		u.numbers = map[string]int{}
		for i, symbol := range slices.Sorted(maps.Keys(u.Unit.Classes)) {
			u.numbers[symbol] = i
		}
	}
	return u.numbers[class]
}

// Instance is the type of a class's instances.
func (u *Universe) Instance(class string) (*Type, error) {
	if err := u.modelled(class); err != nil {
		return nil, err
	}
	if u.IsException(class) {
		return New(Exception, Unalias(class)), nil
	}
	defined := u.Unit.Classes[class]
	if defined == nil {
		return nil, fmt.Errorf("the class `%s`", ShortName(class))
	}
	switch defined.Flavor {
	case program.NamedTuple:
		return u.guarded(class, func() (*Type, error) { return u.namedTuple(class) })
	case program.Enum, program.IntEnum:
		return u.enum(class)
	}
	t := New(Object, class)
	t.Keyed = defined.Flavor == program.TypedDict
	return t, nil
}

func (u *Universe) enum(class string) (*Type, error) {
	if len(u.Members(class)) == 0 {
		return nil, fmt.Errorf("the enum `%s`, which has no members", ShortName(class))
	}
	for _, ancestor := range u.Ancestry(class) {
		for name := range ancestor.Methods {
			if strings.HasPrefix(name, "__") && name != "__str__" && name != "__repr__" {
				return nil, fmt.Errorf("special methods of the enum `%s`", ShortName(class))
			}
		}
	}
	return New(Enum, class), nil
}

// modelled fails if the class, or any that its instances may have or inherit from, has a problem.
func (u *Universe) modelled(class string) error {
	if u.Unit.Classes[class] == nil {
		return nil
	}
	for _, member := range u.Family(class) {
		if u.Unit.Classes[member] == nil {
			return fmt.Errorf("the class `%s`", ShortName(member))
		}
		for _, ancestor := range u.Ancestry(member) {
			for _, problem := range ancestor.Problems {
				if problem.Member == "" {
					return fmt.Errorf("the class `%s` (%s)", ShortName(ancestor.ID), problem.Message)
				}
			}
		}
	}
	return nil
}
