// Package blenderlink answers the Blender add-on, which runs Sinew to check an export and to merge it into the
// user's rig. The other side is assets/blender/sinew_export/link.py.
package blenderlink

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"sinew/app/project"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// PoseRequest asks where a rig puts some nodes.
type PoseRequest struct {
	Rig   string   `json:"rig"`
	Nodes []string `json:"nodes"`
	Clips []struct {
		Name  string    `json:"name"`
		Times []float64 `json:"times"`
	} `json:"clips"`
}

// refusal is a stack that Sinew cannot solve, which the add-on then bakes.
type refusal struct {
	Stack  int    `json:"stack"`
	Reason string `json:"reason"`
}

// WritePoses writes a line of JSON, which is a refusal or null. After null come the world matrices of the nodes at
// each time of each clip, each as four columns of three little-endian float32.
func WritePoses(ctx context.Context, out io.Writer, request PoseRequest) error {
	opened, err := project.Open(request.Rig, "")
	refused := refusalIn(err)
	if err != nil && refused == nil {
		return err
	}
	if err := json.NewEncoder(out).Encode(refused); err != nil || refused != nil {
		return err
	}
	nodes := make([]int, len(request.Nodes))
	for i, name := range request.Nodes {
		nodes[i], err = opened.Program.Skeleton().Find(name)
		if err != nil {
			return err
		}
	}
	buffered := bufio.NewWriter(out)
	for _, clip := range request.Clips {
		if err := writeClip(ctx, buffered, opened.Program, clip.Name, clip.Times, nodes); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func refusalIn(err error) *refusal {
	placed, ok := errors.AsType[*rig.Error](err)
	if !ok {
		return nil
	}
	refused := &refusal{Reason: placed.Err.Error()}
	if _, cyclic := errors.AsType[*solver.CycleError](err); cyclic {
		refused.Reason = "its constraints are in a dependency cycle"
	}
	if _, err := fmt.Sscanf(placed.Path, "stacks[%d]", &refused.Stack); err != nil {
		return nil
	}
	return refused
}

func writeClip(ctx context.Context, out io.Writer, p *solver.Program, name string, times []float64, nodes []int) error {
	motion, err := p.FindMotion(name)
	if err != nil {
		return err
	}
	run, err := p.Solve(ctx, motion, nil)
	if err != nil {
		return err
	}
	player, numbers := run.NewPlayer(), []float32{}
	for _, time := range times {
		player.Seek(time)
		numbers = numbers[:0]
		for _, node := range nodes {
			m := player.World()[node]
			for _, column := range [...]anim.Vec3{m.X, m.Y, m.Z, m.T} {
				numbers = append(numbers, float32(column.X), float32(column.Y), float32(column.Z))
			}
		}
		if err := binary.Write(out, binary.LittleEndian, numbers); err != nil {
			return err
		}
	}
	return nil
}
