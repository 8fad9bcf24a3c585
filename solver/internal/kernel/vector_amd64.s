#include "go_asm.h"
#include "textflag.h"

#define GREATER $0x1e // and false for NaN

// The two tests share a loop over groups of four balls. SI is the group and BX its first ball's place, of CX.
// DI is dst, which has AX entries so far.

// LOAD_BALLS puts a group's X, Y, Z and radii in Y0 to Y3.
#define LOAD_BALLS \
	VMOVUPD     0(SI), X4            \
	VMOVUPD     32(SI), X5           \
	VMOVUPD     16(SI), X6           \
	VMOVUPD     48(SI), X7           \
	VINSERTF128 $1, 64(SI), Y4, Y4   \
	VINSERTF128 $1, 96(SI), Y5, Y5   \
	VINSERTF128 $1, 80(SI), Y6, Y6   \
	VINSERTF128 $1, 112(SI), Y7, Y7  \
	VUNPCKLPD   Y5, Y4, Y0           \
	VUNPCKHPD   Y5, Y4, Y1           \
	VUNPCKLPD   Y7, Y6, Y2           \
	VUNPCKHPD   Y7, Y6, Y3

// KEEP_NEAR appends the places of the balls that a mask does not have as far, and goes on to the next group.
#define KEEP_NEAR(far) \
	VMOVMSKPD far, DX                \
	XORL      $15, DX                \
	JZ        next                   \
keep:                                \
	BSFL      DX, R8                 \
	ADDQ      BX, R8                 \
	CMPQ      R8, CX                 \
	JGE       done                   \
	MOVL      R8, (DI)(AX*4)         \
	INCQ      AX                     \
	LEAL      -1(DX), R8             \
	ANDL      R8, DX                 \
	JNZ       keep                   \
next:                                \
	ADDQ      $(4*Ball__size), SI    \
	ADDQ      $4, BX                 \
	JMP       group

// func capsuleNear(c *Capsule, dst []int32, balls []Ball) (count int)
TEXT ·capsuleNear(SB), NOSPLIT, $0-64
	MOVQ         c+0(FP), R9
	MOVQ         dst_base+8(FP), DI
	MOVQ         balls_base+32(FP), SI
	MOVQ         balls_len+40(FP), CX
	XORL         AX, AX
	XORL         BX, BX
	VBROADCASTSD (Capsule_From+0)(R9), Y8
	VBROADCASTSD (Capsule_From+8)(R9), Y9
	VBROADCASTSD (Capsule_From+16)(R9), Y10
	VBROADCASTSD (Capsule_Axis+0)(R9), Y11
	VBROADCASTSD (Capsule_Axis+8)(R9), Y12
	VBROADCASTSD (Capsule_Axis+16)(R9), Y13
	VBROADCASTSD Capsule_Length(R9), Y14

group:
	CMPQ BX, CX
	JGE  done
	LOAD_BALLS

	// The offset from the segment's start, and the run along it.
	VSUBPD Y8, Y0, Y0
	VSUBPD Y9, Y1, Y1
	VSUBPD Y10, Y2, Y2
	VMULPD Y11, Y0, Y4
	VMULPD Y12, Y1, Y5
	VMULPD Y13, Y2, Y6
	VADDPD Y5, Y4, Y4
	VADDPD Y6, Y4, Y4
	VXORPD Y5, Y5, Y5
	VMAXPD Y5, Y4, Y4
	VMINPD Y14, Y4, Y4

	// The square of what is left of the offset.
	VMULPD Y11, Y4, Y5
	VMULPD Y12, Y4, Y6
	VMULPD Y13, Y4, Y7
	VSUBPD Y5, Y0, Y0
	VSUBPD Y6, Y1, Y1
	VSUBPD Y7, Y2, Y2
	VMULPD Y0, Y0, Y0
	VMULPD Y1, Y1, Y1
	VMULPD Y2, Y2, Y2
	VADDPD Y1, Y0, Y0
	VADDPD Y2, Y0, Y0

	VBROADCASTSD Capsule_Radius(R9), Y4
	VADDPD       Y4, Y3, Y3
	VMULPD       Y3, Y3, Y3
	VCMPPD       GREATER, Y3, Y0, Y0
	KEEP_NEAR(Y0)

done:
	VZEROUPPER
	MOVQ AX, count+56(FP)
	RET

// OUTSIDE adds to Y8 the balls that are clear of one half space.
#define OUTSIDE(i) \
	VBROADCASTSD (i*HalfSpace__size+HalfSpace_Normal+0)(R9), Y4  \
	VBROADCASTSD (i*HalfSpace__size+HalfSpace_Normal+8)(R9), Y5  \
	VBROADCASTSD (i*HalfSpace__size+HalfSpace_Normal+16)(R9), Y6 \
	VBROADCASTSD (i*HalfSpace__size+HalfSpace_Offset)(R9), Y7    \
	VMULPD       Y0, Y4, Y4          \
	VMULPD       Y1, Y5, Y5          \
	VMULPD       Y2, Y6, Y6          \
	VADDPD       Y5, Y4, Y4          \
	VADDPD       Y6, Y4, Y4          \
	VSUBPD       Y7, Y4, Y4          \
	VCMPPD       GREATER, Y3, Y4, Y4 \
	VORPD        Y4, Y8, Y8

// func cellNear(c *Cell, dst []int32, balls []Ball) (count int)
TEXT ·cellNear(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), R9
	MOVQ dst_base+8(FP), DI
	MOVQ balls_base+32(FP), SI
	MOVQ balls_len+40(FP), CX
	XORL AX, AX
	XORL BX, BX

group:
	CMPQ   BX, CX
	JGE    done
	LOAD_BALLS
	VXORPD Y8, Y8, Y8
	OUTSIDE(0)
	OUTSIDE(1)
	OUTSIDE(2)
	OUTSIDE(3)
	KEEP_NEAR(Y8)

done:
	VZEROUPPER
	MOVQ AX, count+56(FP)
	RET

// func placeVector(dst []Ball, starts []int, influences []Influence, frames []anim.Affine, radius float64)
//
// Three lanes hold X, Y and Z. The fourth gets whatever follows each column, and is then replaced by the radius.
TEXT ·placeVector(SB), NOSPLIT, $0-104
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         starts_base+24(FP), BX
	MOVQ         influences_base+48(FP), R8
	MOVQ         frames_base+72(FP), R9
	VBROADCASTSD radius+96(FP), Y8
	IMUL3Q       $Influence__size, (BX), SI
	ADDQ         R8, SI

point:
	ADDQ   $8, BX
	IMUL3Q $Influence__size, (BX), DX
	ADDQ   R8, DX
	VXORPD Y0, Y0, Y0
	CMPQ   SI, DX
	JEQ    store

influence:
	IMUL3Q       $96, Influence_Frame(SI), AX // the size of a frame
	VBROADCASTSD (Influence_Local+0)(SI), Y1
	VBROADCASTSD (Influence_Local+8)(SI), Y2
	VBROADCASTSD (Influence_Local+16)(SI), Y3
	VBROADCASTSD Influence_Weight(SI), Y4
	VMOVSD       88(R9)(AX*1), X6 // the last column is read in two parts, since nothing need follow it
	VMOVUPD      72(R9)(AX*1), X5
	VINSERTF128  $1, X6, Y5, Y5
	VMULPD       0(R9)(AX*1), Y1, Y1
	VMULPD       24(R9)(AX*1), Y2, Y2
	VMULPD       48(R9)(AX*1), Y3, Y3
	VMULPD       Y5, Y4, Y4
	VADDPD       Y2, Y1, Y1
	VADDPD       Y3, Y1, Y1
	VADDPD       Y4, Y1, Y1
	VADDPD       Y1, Y0, Y0
	ADDQ         $Influence__size, SI
	CMPQ         SI, DX
	JNE          influence

store:
	VBLENDPD $8, Y8, Y0, Y0
	VMOVUPD  Y0, (DI)
	ADDQ     $Ball__size, DI
	DECQ     CX
	JNZ      point
	VZEROUPPER
	RET

// func boundVector(dst []Box, ends []int, members []int32, balls []Ball, empty *Box)
TEXT ·boundVector(SB), NOSPLIT, $0-104
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), CX
	MOVQ  ends_base+24(FP), BX
	MOVQ  members_base+48(FP), R8
	MOVQ  balls_base+72(FP), R9
	MOVQ  empty+96(FP), R10
	XORL  SI, SI
	TESTQ CX, CX
	JZ    done

cluster:
	MOVQ    (BX), DX
	VMOVUPD Box_Low(R10), Y0
	VMOVUPD Box_High(R10), Y1
	CMPQ    SI, DX
	JEQ     store

member:
	MOVL    (R8)(SI*4), AX
	IMULQ   $Ball__size, AX
	VMOVUPD (R9)(AX*1), Y2
	VMINPD  Y0, Y2, Y0
	VMAXPD  Y1, Y2, Y1
	INCQ    SI
	CMPQ    SI, DX
	JNE     member

store:
	VMOVUPD Y0, Box_Low(DI)
	VMOVUPD Y1, Box_High(DI)
	ADDQ    $Box__size, DI
	ADDQ    $8, BX
	DECQ    CX
	JNZ     cluster

done:
	VZEROUPPER
	RET
