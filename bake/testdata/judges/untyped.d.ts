declare module "gltf-validator" {
  interface Message {
    code: string;
    message: string;
    severity: number;
    pointer?: string;
  }
  export function validateBytes(
    data: Uint8Array,
    options: { maxIssues: number; writeTimestamp: boolean },
  ): Promise<{ issues: { messages: Message[] } }>;
}

// Its own declarations leave the extensions off their imports, and so do not resolve under Node's rules.
declare module "@pixiv/three-vrm-springbone" {
  export class VRMSpringBoneJoint {
    constructor(bone: import("three").Object3D, child: import("three").Object3D);
  }
  export class VRMSpringBoneManager {
    addJoint(joint: VRMSpringBoneJoint): void;
    setInitState(): void;
    reset(): void;
    update(seconds: number): void;
  }
  export class VRMSpringBoneLoaderPlugin {
    constructor(parser: import("three/addons/loaders/GLTFLoader.js").GLTFParser);
    name: string;
  }
}
