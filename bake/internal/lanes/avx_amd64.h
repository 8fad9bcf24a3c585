// Each function follows its portable form, operation for operation. Operands are in Go's order, with the
// destination last. Y15 is the macros' scratch.

// The sizes of Floats, Vec3, Value and Affine.
#define ROW 32
#define VEC 96
#define VALUE 128
#define AFFINE 384

#define CONSTANT(name, bits) DATA name+0(SB)/4, $bits; GLOBL name(SB), RODATA|NOPTR, $4
CONSTANT(one<>, 0x3f800000)

#define ZERO(x) VXORPS x, x, x
#define ZERO3(x, y, z) ZERO(x); ZERO(y); ZERO(z)
#define LOAD(at, p, x, y, z) VMOVUPS (at)(p), x; VMOVUPS (at+ROW)(p), y; VMOVUPS (at+2*ROW)(p), z
#define STORE(x, y, z, at, p) VMOVUPS x, (at)(p); VMOVUPS y, (at+ROW)(p); VMOVUPS z, (at+2*ROW)(p)
#define SPLAT(at, p, x, y, z) VBROADCASTSS (at)(p), x; VBROADCASTSS (at+4)(p), y; VBROADCASTSS (at+8)(p), z

// ELEMENT points dst at the element of an array whose 32-bit index is in memory.
#define ELEMENT(index, size, array, dst) MOVLQSX index, dst; IMUL3Q $size, dst, dst; ADDQ array, dst

// ADD_PRODUCT: d += a·b.
#define ADD_PRODUCT(a, b, d) VMULPS a, b, Y15; VADDPS Y15, d, d

// ADD3: (x, y, z) += (a, b, c).
#define ADD3(a, b, c, x, y, z) VADDPS a, x, x; VADDPS b, y, y; VADDPS c, z, z

// ADD_FROM: (x, y, z) += the vector in memory.
#define ADD_FROM(at, p, x, y, z) ADD3((at)(p), (at+ROW)(p), (at+2*ROW)(p), x, y, z)

// DOT: d = (a, b, c)·(x, y, z). d may be a or x.
#define DOT(a, b, c, x, y, z, d) VMULPS a, x, d; ADD_PRODUCT(b, y, d); ADD_PRODUCT(c, z, d)

// TURN: (a, b, c) = the matrix in memory, without its translation, times (x, y, z).
#define TURN_ROW(at, p, x, y, z, d) DOT((at)(p), (at+VEC)(p), (at+2*VEC)(p), x, y, z, d)
#define TURN(at, p, x, y, z, a, b, c) \
	TURN_ROW(at, p, x, y, z, a); TURN_ROW(at+ROW, p, x, y, z, b); TURN_ROW(at+2*ROW, p, x, y, z, c)

// APPLY is TURN, plus the translation times w.
#define APPLY(at, p, x, y, z, w, a, b, c) \
	TURN(at, p, x, y, z, a, b, c);        \
	ADD_PRODUCT((at+3*VEC)(p), w, a); ADD_PRODUCT((at+3*VEC+ROW)(p), w, b); ADD_PRODUCT((at+3*VEC+2*ROW)(p), w, c)

#define DONE VZEROUPPER; RET

// FOR_EACH and NEXT go over the CX elements at SI.
#define FOR_EACH TESTQ CX, CX; JZ done; loop:
#define NEXT(size) ADDQ $size, SI; DECQ CX; JNZ loop; done:
