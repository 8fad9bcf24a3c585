package platform

import "github.com/go-gl/glfw/v3.3/glfw"

// Stick is a direction, with each part from -1 to 1.
type Stick struct{ Right, Up float64 }

// Gamepad is the state of a controller. The zero value is none.
type Gamepad struct {
	Name       string
	Move, Look Stick
	// Trigger is the right one, from 0 to 1. South is the A or cross button.
	Trigger      float64
	South, Start bool
}

// Gamepad reads the first controller that GLFW has a layout for.
func (w *Window) Gamepad() Gamepad {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		if !joystick.IsGamepad() {
			continue
		}
		if state := joystick.GetGamepadState(); state != nil {
			return GamepadOf(joystick.GetGamepadName(), state)
		}
	}
	return Gamepad{}
}

// GamepadOf converts GLFW's state, in which sticks count downward and triggers rest at -1.
func GamepadOf(name string, state *glfw.GamepadState) Gamepad {
	axis := func(which glfw.GamepadAxis) float64 { return float64(state.Axes[which]) }
	return Gamepad{
		Name: name, Trigger: (axis(glfw.AxisRightTrigger) + 1) / 2,
		Move:  Stick{axis(glfw.AxisLeftX), -axis(glfw.AxisLeftY)},
		Look:  Stick{axis(glfw.AxisRightX), -axis(glfw.AxisRightY)},
		South: state.Buttons[glfw.ButtonA] == glfw.Press, Start: state.Buttons[glfw.ButtonStart] == glfw.Press,
	}
}

// MoveKeys reads the arrows, and the keys that are WASD on a US keyboard whatever their labels.
func (w *Window) MoveKeys() Stick {
	held := func(letter, arrow glfw.Key) float64 {
		if w.glfw.GetKey(letter) == glfw.Press || w.glfw.GetKey(arrow) == glfw.Press {
			return 1
		}
		return 0
	}
	return Stick{
		held(glfw.KeyD, glfw.KeyRight) - held(glfw.KeyA, glfw.KeyLeft),
		held(glfw.KeyW, glfw.KeyUp) - held(glfw.KeyS, glfw.KeyDown),
	}
}
