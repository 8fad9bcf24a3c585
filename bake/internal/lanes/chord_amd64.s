#include "go_asm.h"
#include "textflag.h"
#include "avx_amd64.h"

CONSTANT(half<>, 0x3f000000)
CONSTANT(two<>, 0x40000000)
CONSTANT(three<>, 0x40400000)
CONSTANT(four<>, 0x40800000)
CONSTANT(five<>, 0x40a00000)
CONSTANT(seven<>, 0x40e00000)
CONSTANT(nine<>, 0x41100000)
CONSTANT(eleven<>, 0x41300000)
CONSTANT(sixteen<>, 0x41800000)
CONSTANT(twentyFive<>, 0x41c80000)
CONSTANT(coarse<>, 0x37800000)
CONSTANT(sign<>, 0x80000000)

// The chord is at AX, and the probes at SI.
#define OPENED(i) (Probes_Opened+i*ROW)(SI)
#define REMAINDER(i) (Probes_Remainder+i*ROW)(SI)
#define H(i) (Probes_Costs+Costs_H+i*ROW)(SI)
#define SUBTRACT_PRODUCT(a, b, d) VMULPS a, b, Y15; VSUBPS Y15, d, d

// SHARE sets u, and marks in Y14 the lanes that the chord decides.
#define SHARE(u) \
	VMOVUPS Probes_Knot(SI), u;                                                           \
	VBROADCASTSS Chord_end(AX), Y15; VCMPPS $0x11, Y15, u, Y14;                           \
	VBROADCASTSS Chord_start(AX), Y15; VCMPPS $0x1d, Y15, u, Y12; VANDPS Y12, Y14, Y14;   \
	VSUBPS Y15, u, u; VADDPS Probes_Late(SI), u, u; VBROADCASTSS Chord_rate(AX), Y15; VMULPS Y15, u, u

// PULL sets Y6 to Y8 from the step in Y0 to Y2.
#define PULL \
	DOT(H(0), H(3), H(4), Y0, Y1, Y2, Y6); DOT(H(3), H(1), H(5), Y0, Y1, Y2, Y7); DOT(H(4), H(5), H(2), Y0, Y1, Y2, Y8); \
	ADD_FROM(Probes_Costs+Costs_G, SI, Y6, Y7, Y8)

// LEVEL is one of evenShare's, with the square in Y2 and the tangent in Y3. It leaves the new above in below's place.
#define LEVEL(odd, square, above, below) \
	VBROADCASTSS square(SB), Y6; VSUBPS Y2, Y6, Y6; VMULPS Y3, Y6, Y6; VMULPS Y6, below, below; \
	VBROADCASTSS odd(SB), Y7; ADD_PRODUCT(Y7, above, below)

// ALONG is one component of the blend at Y0, which adds to the side in Y1 and the square in Y2.
#define ALONG(i, from, along) \
	VBROADCASTSS (Chord_from+4*i)(AX), from; VBROADCASTSS (Chord_span+4*i)(AX), along; VMULPS Y0, along, along; \
	VADDPS from, along, Y3; ADD_PRODUCT(OPENED(i), Y3, Y1); ADD_PRODUCT(Y3, Y3, Y2)

// AWAY leaves in along one component of the blend less the opened value.
#define AWAY(i, from, along) VSUBPS OPENED(i), from, from; VSUBPS REMAINDER(i), along, along; VADDPS from, along, along
#define SIGNED_AWAY(i, from, along) VXORPS Y1, from, from; VXORPS Y1, along, along; AWAY(i, from, along)
#define STRAIGHT(i, d) \
	VBROADCASTSS (Chord_from+4*i)(AX), Y4; VBROADCASTSS (Chord_span+4*i)(AX), d; VMULPS Y3, d, d; AWAY(i, Y4, d)

// TURN_AXIS is one component of the step, with the scale in Y3, coarse in Y8 and the difference's w in Y7.
#define TURN_AXIS(x, y, z, dx, dy, dz, d) \
	VMULPS OPENED(3), dx, d; SUBTRACT_PRODUCT(OPENED(x), Y7, d); ADD_PRODUCT(OPENED(y), dz, d); \
	SUBTRACT_PRODUCT(OPENED(z), dy, d); VMULPS Y3, d, d; VADDPS Y8, d, d; VSUBPS Y8, d, d

#define STORE_DECIDED(x, at) VMOVUPS (at)(SI), Y15; VBLENDVPS Y14, x, Y15, Y15; VMOVUPS Y15, (at)(SI)

TEXT ·playAVX(SB), NOSPLIT, $0-36
	MOVQ c+0(FP), AX
	MOVQ blocks_base+8(FP), SI
	MOVQ blocks_len+16(FP), CX
	ZERO(Y13) // change
	FOR_EACH
	SHARE(Y3)
	CMPB Chord_turns(AX), $0
	JNE  turns
	STRAIGHT(0, Y0)
	STRAIGHT(1, Y1)
	STRAIGHT(2, Y2)
	JMP  cost

turns:
	VBROADCASTSS one<>(SB), Y5
	VADDPS Y3, Y3, Y1
	VSUBPS Y5, Y1, Y1 // x
	VMULPS Y1, Y1, Y2
	VBROADCASTSS Chord_tangent(AX), Y3
	VMULPS Probes_Slerp(SI), Y3, Y3
	VBROADCASTSS eleven<>(SB), Y4
	LEVEL(nine<>, twentyFive<>, Y4, Y5)
	LEVEL(seven<>, sixteen<>, Y5, Y4)
	LEVEL(five<>, nine<>, Y4, Y5)
	LEVEL(three<>, four<>, Y5, Y4)
	LEVEL(one<>, one<>, Y4, Y5)
	VDIVPS Y5, Y4, Y0
	VMULPS Y1, Y0, Y0
	VBROADCASTSS half<>(SB), Y1
	VMULPS Y1, Y0, Y0
	VADDPS Y1, Y0, Y0
	ZERO(Y1)
	ZERO(Y2)
	ALONG(0, Y8, Y4)
	ALONG(1, Y9, Y5)
	ALONG(2, Y10, Y6)
	ALONG(3, Y11, Y7)
	VSQRTPS Y2, Y2
	VBROADCASTSS two<>(SB), Y3
	VDIVPS Y2, Y3, Y3
	VBROADCASTSS sign<>(SB), Y15
	VANDPS Y15, Y1, Y1
	SIGNED_AWAY(0, Y8, Y4)
	SIGNED_AWAY(1, Y9, Y5)
	SIGNED_AWAY(2, Y10, Y6)
	SIGNED_AWAY(3, Y11, Y7)
	VBROADCASTSS coarse<>(SB), Y8
	TURN_AXIS(0, 1, 2, Y4, Y5, Y6, Y0)
	TURN_AXIS(1, 2, 0, Y5, Y6, Y4, Y1)
	TURN_AXIS(2, 0, 1, Y6, Y4, Y5, Y2)

cost:
	PULL
	ADD_FROM(Probes_Costs+Costs_G, SI, Y6, Y7, Y8)
	DOT(Y0, Y1, Y2, Y6, Y7, Y8, Y6)
	STORE_DECIDED(Y0, Probes_Tried+Move_Step)
	STORE_DECIDED(Y1, Probes_Tried+Move_Step+ROW)
	STORE_DECIDED(Y2, Probes_Tried+Move_Step+2*ROW)
	STORE_DECIDED(Y6, Probes_Tried+Move_Cost)
	VSUBPS (Probes_Standing+Move_Cost)(SI), Y6, Y6
	VANDPS Y14, Y6, Y6
	VADDPS Y6, Y13, Y13
	NEXT(Probes__size)
	VHADDPS Y13, Y13, Y13
	VHADDPS Y13, Y13, Y13
	VEXTRACTF128 $1, Y13, X0
	VADDSS X0, X13, X0
	VMOVSS X0, ret+32(FP)
	DONE

// PAIR begins the totals of two weighted rows, and ADD_TOTALS adds those of eight to the sums at DI.
#define PAIR(a, wa, b, wb, d) VMULPS a, wa, d; VMULPS b, wb, Y15; VHADDPS Y15, d, d
#define FIRST_FOUR(a, wa, b, wb, c, wc, d, wd) PAIR(a, wa, b, wb, Y12); PAIR(c, wc, d, wd, Y13); VHADDPS Y13, Y12, Y12
#define LAST_FOUR(a, wa, b, wb, c, wc, d, wd) PAIR(a, wa, b, wb, Y13); PAIR(c, wc, d, wd, Y14); VHADDPS Y14, Y13, Y13
#define ADD_TOTALS(at) \
	VPERM2F128 $0x20, Y13, Y12, Y14; VPERM2F128 $0x31, Y13, Y12, Y15; VADDPS Y14, Y15, Y15; \
	VADDPS (at)(DI), Y15, Y15; VMOVUPS Y15, (at)(DI)

TEXT ·sumAVX(SB), NOSPLIT, $0-41
	MOVQ c+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ blocks_base+16(FP), SI
	MOVQ blocks_len+24(FP), CX
	MOVQ $(Probes_Standing+Move_Step), BX
	MOVQ $(Probes_Tried+Move_Step), DX
	CMPB tried+40(FP), $0
	CMOVQNE DX, BX
	ZERO(Y0)
	STORE(Y0, Y0, Y0, 0, DI)
	FOR_EACH
	SHARE(Y10)
	LEAQ (SI)(BX*1), DX
	LOAD(0, DX, Y0, Y1, Y2)
	PULL
	VBROADCASTSS one<>(SB), Y9
	VSUBPS Y10, Y9, Y9
	VANDPS H(0), Y14, Y0
	VANDPS H(1), Y14, Y1
	VANDPS H(2), Y14, Y2
	VANDPS H(3), Y14, Y3
	VANDPS H(4), Y14, Y4
	VANDPS H(5), Y14, Y5
	VANDPS Y14, Y6, Y6
	VANDPS Y14, Y7, Y7
	VANDPS Y14, Y8, Y8
	VANDPS Y14, Y9, Y9   // left
	VANDPS Y14, Y10, Y10 // right
	VMULPS Y9, Y9, Y11
	FIRST_FOUR(Y0, Y11, Y1, Y11, Y2, Y11, Y3, Y11)
	LAST_FOUR(Y4, Y11, Y5, Y11, Y6, Y9, Y7, Y9)
	ADD_TOTALS(0)
	VMULPS Y9, Y10, Y11
	FIRST_FOUR(Y8, Y9, Y0, Y11, Y1, Y11, Y2, Y11)
	LAST_FOUR(Y3, Y11, Y4, Y11, Y5, Y11, Y6, Y10)
	ADD_TOTALS(ROW)
	VMULPS Y10, Y10, Y11
	FIRST_FOUR(Y7, Y10, Y8, Y10, Y0, Y11, Y1, Y11)
	LAST_FOUR(Y2, Y11, Y3, Y11, Y4, Y11, Y5, Y11)
	ADD_TOTALS(2*ROW)
	NEXT(Probes__size)
	DONE

// With the dip in Y3 and the rotation's w in Y7, TURNING_AXIS writes one component.
#define TURNING_AXIS(sx, sy, sz, qx, qy, qz, at) \
	VMULPS sx, Y7, Y8; SUBTRACT_PRODUCT(Y3, qx, Y8); ADD_PRODUCT(sy, qz, Y8); SUBTRACT_PRODUCT(sz, qy, Y8); \
	VMOVUPS Y8, (at)(DI)

TEXT ·turningAVX(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ rotation+8(FP), AX
	MOVQ step+16(FP), BX
	VBROADCASTSS half<>(SB), Y3
	VMULPS (BX), Y3, Y0
	VMULPS ROW(BX), Y3, Y1
	VMULPS (2*ROW)(BX), Y3, Y2
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y3)
	VBROADCASTSS one<>(SB), Y5
	ZERO(Y9)
	VSUBPS Y3, Y5, Y4
	VMAXPS Y9, Y4, Y4
	VSQRTPS Y4, Y4
	VADDPS Y5, Y4, Y4
	VDIVPS Y4, Y3, Y3
	LOAD(0, AX, Y4, Y5, Y6)
	VMOVUPS (3*ROW)(AX), Y7
	TURNING_AXIS(Y0, Y1, Y2, Y4, Y5, Y6, 0)
	TURNING_AXIS(Y1, Y2, Y0, Y5, Y6, Y4, ROW)
	TURNING_AXIS(Y2, Y0, Y1, Y6, Y4, Y5, 2*ROW)
	DOT(Y0, Y1, Y2, Y4, Y5, Y6, Y8)
	ADD_PRODUCT(Y3, Y7, Y8)
	VSUBPS Y8, Y9, Y8
	VMOVUPS Y8, (3*ROW)(DI)
	DONE
