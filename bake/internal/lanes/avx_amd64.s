#include "go_asm.h"
#include "textflag.h"
#include "avx_amd64.h"

CONSTANT(minusOne<>, 0xbf800000)
CONSTANT(magnitude<>, 0x7fffffff)

#define COMPOSE_COLUMN(at) LOAD(at, BX, Y0, Y1, Y2); TURN(0, AX, Y0, Y1, Y2, Y4, Y5, Y6); STORE(Y4, Y5, Y6, at, DI)

TEXT ·composeAVX(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ m+8(FP), AX
	MOVQ n+16(FP), BX
	VBROADCASTSS weight+24(FP), Y3
	COMPOSE_COLUMN(0)
	COMPOSE_COLUMN(VEC)
	COMPOSE_COLUMN(2*VEC)
	LOAD(3*VEC, BX, Y0, Y1, Y2)
	APPLY(0, AX, Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	STORE(Y4, Y5, Y6, 3*VEC, DI)
	DONE

#define ADD_SCALED_ROW(at) VMULPS (at)(BX), Y3, Y0; VADDPS (at)(AX), Y0, Y0; VMOVUPS Y0, (at)(DI)
#define ADD_SCALED_COLUMN(at) ADD_SCALED_ROW(at); ADD_SCALED_ROW(at+ROW); ADD_SCALED_ROW(at+2*ROW)

TEXT ·addScaledAVX(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	VBROADCASTSS s+24(FP), Y3
	ADD_SCALED_COLUMN(0)
	ADD_SCALED_COLUMN(VEC)
	ADD_SCALED_COLUMN(2*VEC)
	ADD_SCALED_COLUMN(3*VEC)
	DONE

// ROTATION_FORM writes the form of the quaternions in Y0 to Y3 and in Y4 to Y7, as a matrix's axes.
#define BOTH(ai, bj, aj, bi, d) VMULPS ai, bj, d; ADD_PRODUCT(aj, bi, d)
#define DIAGONAL(a, b, at, p) ZERO(Y11); VSUBPS a, Y11, Y11; VSUBPS b, Y11, Y11; VMOVUPS Y11, (at)(p)
#define OFF_DIAGONAL(a, b, sum, difference, p) \
	VADDPS b, a, Y11; VMOVUPS Y11, (sum)(p); VSUBPS b, a, Y11; VMOVUPS Y11, (difference)(p)
#define ROTATION_FORM(p) \
	BOTH(Y0, Y4, Y0, Y4, Y8); BOTH(Y1, Y5, Y1, Y5, Y9); BOTH(Y2, Y6, Y2, Y6, Y10);                      \
	DIAGONAL(Y9, Y10, 0, p); DIAGONAL(Y8, Y10, VEC+ROW, p); DIAGONAL(Y8, Y9, 2*VEC+2*ROW, p);           \
	BOTH(Y0, Y5, Y1, Y4, Y8); BOTH(Y3, Y6, Y2, Y7, Y9); OFF_DIAGONAL(Y8, Y9, ROW, VEC, p);              \
	BOTH(Y0, Y6, Y2, Y4, Y8); BOTH(Y3, Y5, Y1, Y7, Y9); OFF_DIAGONAL(Y8, Y9, 2*VEC, 2*ROW, p);          \
	BOTH(Y1, Y6, Y2, Y5, Y8); BOTH(Y3, Y4, Y0, Y7, Y9); OFF_DIAGONAL(Y8, Y9, VEC+2*ROW, 2*VEC+ROW, p)

// SCALE_AXIS finishes column c of both matrices. Of the axis in Y0 to Y2, own lies on the diagonal.
#define SCALE_ROW(axis, at) \
	VMULPS (at)(SI), Y5, Y6; ADD_PRODUCT(axis, Y4, Y6); VMOVUPS Y6, (at)(SI); VMULPS axis, Y3, Y6; VMOVUPS Y6, (at)(DI)
#define SCALE_AXIS(c, own) \
	LOAD(c*VEC, DI, Y0, Y1, Y2); VADDPS Y14, own, own;                                            \
	VMOVUPS (2*VALUE+c*ROW)(AX), Y3; VMOVUPS (2*VALUE+c*ROW)(BX), Y4; VADDPS Y3, Y4, Y5;          \
	SCALE_ROW(Y0, c*VEC); SCALE_ROW(Y1, c*VEC+ROW); SCALE_ROW(Y2, c*VEC+2*ROW)

#define LOAD_ROTATION(p, x, y, z, w) LOAD(VALUE, p, x, y, z); VMOVUPS (VALUE+3*ROW)(p), w
#define DOUBLE_AND_ADD(d, q) VADDPS q, q, q; VADDPS d, q, q

TEXT ·differAVX(SB), NOSPLIT, $0-32
	MOVQ local+0(FP), DI
	MOVQ change+8(FP), SI
	MOVQ t+16(FP), AX
	MOVQ step+24(FP), BX
	LOAD_ROTATION(AX, Y0, Y1, Y2, Y3)
	LOAD_ROTATION(AX, Y4, Y5, Y6, Y7)
	ROTATION_FORM(DI)
	LOAD_ROTATION(BX, Y4, Y5, Y6, Y7)
	DOUBLE_AND_ADD(Y4, Y0)
	DOUBLE_AND_ADD(Y5, Y1)
	DOUBLE_AND_ADD(Y6, Y2)
	DOUBLE_AND_ADD(Y7, Y3)
	ROTATION_FORM(SI)
	VBROADCASTSS one<>(SB), Y14
	SCALE_AXIS(0, Y0)
	SCALE_AXIS(1, Y1)
	SCALE_AXIS(2, Y2)
	LOAD(0, AX, Y0, Y1, Y2)
	STORE(Y0, Y1, Y2, 3*VEC, DI)
	LOAD(0, BX, Y0, Y1, Y2)
	STORE(Y0, Y1, Y2, 3*VEC, SI)
	DONE

#define ROW_SUM(x, y, z, a, b) DOT(x, y, z, x, y, z, x); VADDPS a, x, x; VADDPS b, x, x

TEXT ·stretchAVX(SB), NOSPLIT, $0-16
	MOVQ dst+0(FP), DI
	MOVQ m+8(FP), AX
	LOAD(0, AX, Y0, Y1, Y2)
	LOAD(VEC, AX, Y3, Y4, Y5)
	LOAD(2*VEC, AX, Y6, Y7, Y8)
	DOT(Y0, Y1, Y2, Y3, Y4, Y5, Y9)
	DOT(Y0, Y1, Y2, Y6, Y7, Y8, Y10)
	DOT(Y3, Y4, Y5, Y6, Y7, Y8, Y11)
	VBROADCASTSS magnitude<>(SB), Y14
	VANDPS Y14, Y9, Y9
	VANDPS Y14, Y10, Y10
	VANDPS Y14, Y11, Y11
	ROW_SUM(Y0, Y1, Y2, Y9, Y10)
	ROW_SUM(Y3, Y4, Y5, Y9, Y11)
	ROW_SUM(Y6, Y7, Y8, Y10, Y11)
	VMAXPS Y3, Y0, Y0
	VMAXPS Y6, Y0, Y0
	VSQRTPS Y0, Y0
	VMOVUPS Y0, (DI)
	DONE

// ADD_SCALED3: (x, y, z) += (a, b, c)·s.
#define ADD_SCALED3(a, b, c, s, x, y, z) ADD_PRODUCT(a, s, x); ADD_PRODUCT(b, s, y); ADD_PRODUCT(c, s, z)

TEXT ·addTurnedAVX(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ m+8(FP), AX
	MOVQ v+16(FP), BX
	VBROADCASTSS weight+24(FP), Y3
	LOAD(0, BX, Y0, Y1, Y2)
	TURN(0, AX, Y0, Y1, Y2, Y4, Y5, Y6)
	LOAD(0, DI, Y0, Y1, Y2)
	ADD_SCALED3(Y4, Y5, Y6, Y3, Y0, Y1, Y2)
	STORE(Y0, Y1, Y2, 0, DI)
	DONE

TEXT ·skinAVX(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ matrices_base+24(FP), BX
	MOVQ anchors_base+48(FP), SI
	MOVQ anchors_len+56(FP), CX
	ZERO3(Y7, Y8, Y9)
	FOR_EACH
	ELEMENT(Anchor_Matrix(SI), AFFINE, BX, AX)
	SPLAT(Anchor_Offset, SI, Y0, Y1, Y2)
	VBROADCASTSS Anchor_Weight(SI), Y3
	APPLY(0, AX, Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	ADD3(Y4, Y5, Y6, Y7, Y8, Y9)
	CMPB Anchor_Last(SI), $0
	JEQ  unfinished
	STORE(Y7, Y8, Y9, 0, DI)
	ZERO3(Y7, Y8, Y9)
	ADDQ $VEC, DI
unfinished:
	NEXT(Anchor__size)
	DONE

TEXT ·morphAVX(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ weights_base+8(FP), BX
	MOVQ offsets_base+32(FP), SI
	MOVQ offsets_len+40(FP), CX
	ZERO3(Y7, Y8, Y9)
	FOR_EACH
	ELEMENT(Offset_Target(SI), ROW, BX, AX)
	SPLAT(Offset_By, SI, Y0, Y1, Y2)
	VMOVUPS (AX), Y3
	ADD_SCALED3(Y0, Y1, Y2, Y3, Y7, Y8, Y9)
	NEXT(Offset__size)
	STORE(Y7, Y8, Y9, 0, DI)
	DONE

// A Pick's square is in Y10 and its index in Y11. Y12 counts the elements, Y13 is 1 and Y14 infinity.
#define START_PICK \
	VBROADCASTSS minusOne<>(SB), Y11; ZERO(Y12); VBROADCASTSS one<>(SB), Y13; VBROADCASTSS ·infinity(SB), Y14
#define SQUARE(x, y, z) DOT(x, y, z, x, y, z, x); VMINPS Y14, x, x
#define GREATER(a, b, mask) VCMPPS $0x1e, b, a, mask
#define PICK_WHERE(mask, square) VBLENDVPS mask, square, Y10, Y10; VBLENDVPS mask, Y12, Y11, Y11; VADDPS Y13, Y12, Y12
#define STORE_PICK(p) VMOVUPS Y10, Pick_Square(p); VMOVUPS Y11, Pick_Index(p)

TEXT ·longestAVX(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ vectors_base+8(FP), SI
	MOVQ vectors_len+16(FP), CX
	ZERO(Y10)
	START_PICK
	FOR_EACH
	LOAD(0, SI, Y0, Y1, Y2)
	SQUARE(Y0, Y1, Y2)
	GREATER(Y0, Y10, Y1)
	PICK_WHERE(Y1, Y0)
	NEXT(VEC)
	STORE_PICK(DI)
	DONE

TEXT ·boundAVX(SB), NOSPLIT, $0-88
	MOVQ dst+0(FP), DI
	MOVQ matrices_base+8(FP), BX
	MOVQ stretches_base+32(FP), DX
	MOVQ shares_base+56(FP), SI
	MOVQ shares_len+64(FP), CX
	MOVQ radius+80(FP), R8
	ZERO3(Y7, Y8, Y9) // mean
	ZERO(Y10)         // longest
	ZERO(Y11)         // differs
	FOR_EACH
	ELEMENT(Share_Matrix(SI), AFFINE, BX, AX)
	SPLAT(Share_Center, SI, Y0, Y1, Y2)
	TURN(0, AX, Y0, Y1, Y2, Y4, Y5, Y6)
	ADD_FROM(3*VEC, AX, Y4, Y5, Y6)
	VBROADCASTSS Share_Weight(SI), Y3
	ADD_SCALED3(Y4, Y5, Y6, Y3, Y7, Y8, Y9)
	DOT(Y4, Y5, Y6, Y4, Y5, Y6, Y4)
	VSQRTPS Y4, Y4
	ELEMENT(Share_Matrix(SI), ROW, DX, AX)
	VBROADCASTSS Share_Scale(SI), Y5
	VMULPS (R8), Y5, Y5
	VMULPS (AX), Y5, Y5 // around
	VADDPS Y5, Y4, Y4
	VMAXPS Y4, Y10, Y10
	VBROADCASTSS Share_Spread(SI), Y6
	VMULPS Y6, Y4, Y4
	ADD_PRODUCT(Y5, Y3, Y4)
	VADDPS Y4, Y11, Y11
	NEXT(Share__size)
	DOT(Y7, Y8, Y9, Y7, Y8, Y9, Y7)
	VSQRTPS Y7, Y7
	VADDPS Y11, Y7, Y7
	VMINPS Y7, Y10, Y10
	VMOVUPS Y10, (DI)
	DONE

// FOR_EACH_LEVER goes over the Levers at AX, with the arm in Y0 to Y2, the weight in Y3 and the residual at AX.
#define FOR_EACH_LEVER \
	MOVQ Levers_Arms(AX), DX; MOVQ Levers_Links(AX), SI; MOVQ (Levers_Links+8)(AX), CX; MOVQ Levers_Residuals(AX), R8; \
	FOR_EACH;                                                                                                          \
	LOAD(0, DX, Y0, Y1, Y2); VBROADCASTSS Link_Weight(SI), Y3; ELEMENT(Link_Point(SI), VEC, R8, AX)
#define NEXT_LEVER ADDQ $VEC, DX; NEXT(Link__size)

TEXT ·shiftAVX(SB), NOSPLIT, $0-16
	MOVQ l+0(FP), AX
	MOVQ change+8(FP), BX
	FOR_EACH_LEVER
	APPLY(0, BX, Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	ADD_FROM(0, AX, Y4, Y5, Y6)
	STORE(Y4, Y5, Y6, 0, AX)
	NEXT_LEVER
	DONE

TEXT ·excessAVX(SB), NOSPLIT, $0-32
	MOVQ l+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ change+16(FP), BX
	MOVQ allowed+24(FP), R9
	VBROADCASTSS Allowance_Least(R9), Y10
	VBROADCASTSS Allowance_Slack(R9), Y8
	VBROADCASTSS Allowance_Most(R9), Y9
	START_PICK
	FOR_EACH_LEVER
	APPLY(0, BX, Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	LOAD(0, AX, Y0, Y1, Y2)
	ADD3(Y0, Y1, Y2, Y4, Y5, Y6)
	SQUARE(Y4, Y5, Y6)
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y0)
	VADDPS Y8, Y0, Y0
	VMINPS Y9, Y0, Y0
	GREATER(Y4, Y0, Y0)
	GREATER(Y4, Y10, Y1)
	VANDPS Y0, Y1, Y1
	PICK_WHERE(Y1, Y4)
	NEXT_LEVER
	STORE_PICK(DI)
	DONE

// With slope in Y1 and bend in Y2, these add to a row of G and of H.
#define ADD_TO(x, at) VADDPS (at)(DI), x, x; VMOVUPS x, (at)(DI)
#define ADD_G(along, row) VMULPS along, Y1, Y0; ADD_TO(Y0, Costs_G+row*ROW)
#define ADD_H(a, b, c, x, y, z, first, second, row) \
	DOT(a, b, c, x, y, z, Y0); VMULPS Y1, Y0, Y0; \
	VMULPS first, second, Y15; ADD_PRODUCT(Y2, Y15, Y0); ADD_TO(Y0, Costs_H+row*ROW)

TEXT ·costsAVX(SB), NOSPLIT, $0-32
	MOVQ l+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ slopes+16(FP), BX
	FOR_EACH_LEVER
	APPLY(0, BX, Y0, Y1, Y2, Y3, Y4, Y5, Y6)           // x
	APPLY(AFFINE, BX, Y0, Y1, Y2, Y3, Y7, Y8, Y9)      // y
	APPLY(2*AFFINE, BX, Y0, Y1, Y2, Y3, Y10, Y11, Y12) // z
	LOAD(0, AX, Y0, Y1, Y2)
	DOT(Y4, Y5, Y6, Y0, Y1, Y2, Y3) // along is in Y3, Y13 and Y14
	DOT(Y7, Y8, Y9, Y0, Y1, Y2, Y13)
	DOT(Y10, Y11, Y12, Y0, Y1, Y2, Y14)
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y0) // r
	VMOVUPS Costs_Worst(DI), Y1
	VMAXPS Y0, Y1, Y1
	VMOVUPS Y1, Costs_Worst(DI)
	VMULPS Y0, Y0, Y2
	VMULPS Y0, Y2, Y0
	VBROADCASTSS one<>(SB), Y1
	VBROADCASTSS steepness+24(FP), Y15
	ADD_PRODUCT(Y0, Y15, Y1)
	VBROADCASTSS bending+28(FP), Y15
	VMULPS Y15, Y2, Y2
	ADD_G(Y3, 0)
	ADD_G(Y13, 1)
	ADD_G(Y14, 2)
	ADD_H(Y4, Y5, Y6, Y4, Y5, Y6, Y3, Y3, 0)
	ADD_H(Y7, Y8, Y9, Y7, Y8, Y9, Y13, Y13, 1)
	ADD_H(Y10, Y11, Y12, Y10, Y11, Y12, Y14, Y14, 2)
	ADD_H(Y4, Y5, Y6, Y7, Y8, Y9, Y3, Y13, 3)
	ADD_H(Y4, Y5, Y6, Y10, Y11, Y12, Y3, Y14, 4)
	ADD_H(Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, 5)
	NEXT_LEVER
	DONE
