// The build translates assets/shaders into GLSL, and writes it as this module.

type Program = { vertex: string; fragment: string };
declare const programs: { shade: Program; print: Program; negate: Program };
export default programs;
