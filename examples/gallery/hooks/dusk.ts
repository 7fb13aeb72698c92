import { picture, shader, sin, time, vec3, vec4 } from 'claude-code/shader'

const dusk = picture(point => {
  const strength = 0.3 + 0.05 * sin(time * 0.4)
  return vec4(vec3(0.85 - 0.37 * point.uv.y, 0.45, 0.34 + 0.56 * point.uv.y) * strength, strength)
})

export default shader({ fps: 30, passes: [dusk] })
