package syntax

import (
	"encoding/binary"
	"errors"
)

// MarshalBinary writes the numbers of nodes and kids, then the tree, parents first.
func (n *Node) MarshalBinary() ([]byte, error) {
	nodes, kids, text := 0, 0, 0
	Walk(n, func(n *Node) bool {
		nodes, kids, text = nodes+1, kids+len(n.Kids), text+len(n.Text)
		return true
	})
	data := make([]byte, 0, 8+4*nodes+kids+text)
	data = binary.AppendUvarint(data, uint64(nodes))
	data = binary.AppendUvarint(data, uint64(kids))
	return appendNode(data, n), nil
}

// absent is written in place of the kind of a nil kid.
const absent = 0xFF

func appendNode(data []byte, n *Node) []byte {
	if n == nil {
		return append(data, absent)
	}
	data = append(data, byte(n.Kind))
	data = binary.AppendUvarint(data, uint64(uint32(n.ID)))
	data = binary.AppendUvarint(data, uint64(len(n.Text)))
	data = append(data, n.Text...)
	data = binary.AppendUvarint(data, uint64(len(n.Kids)))
	for _, kid := range n.Kids {
		data = appendNode(data, kid)
	}
	return data
}

var errCorrupt = errors.New("corrupt syntax tree")

// UnmarshalBinary reads what MarshalBinary wrote.
func (n *Node) UnmarshalBinary(data []byte) error {
	d := decoder{data: data, text: string(data)}
	d.nodes = make([]Node, d.count(len(data)))
	d.kids = make([]*Node, d.count(len(data)))
	root := d.node()
	if d.corrupt || root == nil || d.at != len(data) {
		return errCorrupt
	}
	*n = *root
	return nil
}

// A decoder cuts a whole tree out of three allocations.
type decoder struct {
	data    []byte
	text    string
	at      int
	nodes   []Node
	kids    []*Node
	corrupt bool
}

func (d *decoder) count(limit int) int {
	value, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 || value > uint64(limit) {
		d.corrupt = true
		return 0
	}
	d.at += size
	return int(value)
}

func (d *decoder) node() *Node {
	if d.at < len(d.data) && d.data[d.at] == absent {
		d.at++
		return nil
	}
	if d.corrupt || d.at == len(d.data) || len(d.nodes) == 0 {
		d.corrupt = true
		return nil
	}
	n := &d.nodes[0]
	d.nodes = d.nodes[1:]
	n.Kind = Kind(d.data[d.at])
	d.at++
	n.ID = int32(d.count(1<<31 - 1))
	length := d.count(max(len(d.data)-d.at-1, 0))
	end := min(d.at+length, len(d.data))
	n.Text, d.at = d.text[d.at:end], end
	if count := d.count(len(d.kids)); count > 0 {
		n.Kids, d.kids = d.kids[:count:count], d.kids[count:]
		for i := range n.Kids {
			n.Kids[i] = d.node()
		}
	}
	return n
}
