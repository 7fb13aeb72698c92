import {
  clamp,
  exp,
  length,
  mix,
  picture,
  pointers,
  scene,
  shader,
  sin,
  smoothstep,
  time,
  values,
  vec2,
  vec4,
} from 'claude-code/shader'

const sea = values({ swell: [0, 1] })

const HORIZON = 0.3

/** The water's slope, from waves that crowd together towards the horizon. */
function waves(x: number, depth: number): number {
  const distance = 1 / (depth + 0.12)
  let slope = 0
  for (let wave = 1; wave <= 4; wave++) {
    const bend = 1.6 * sin(x * distance * (1 + wave * 0.9) + wave * 2.4 + time * 0.3)
    slope += sin(distance * (9 + wave * 13) + bend + time * (0.5 + wave * 0.3)) / (1 + wave)
  }
  return slope
}

const water = picture(p => {
  const depth = clamp(1 - p.uv.y / HORIZON, 0, 1)
  let slope = waves(p.uv.x - 0.5, depth) * (0.6 + sea.swell)

  for (const press of pointers) {
    const fromRing = length((p.point - press.at) * vec2(1, 2.6)) - press.age * 190
    slope += press.down * (1 - press.gone) * 3 * sin(fromRing * 0.2) * exp((-fromRing * fromRing) / 1800)
  }

  const sky = scene.sample(vec2(p.uv.x + slope * 0.02 * depth, HORIZON + 0.005 + depth * (0.26 + slope * 0.09)))
  const color = mix(sky.rgb, scene.sample(p.uv).rgb, 0.2 + 0.4 * depth) * (1 - 0.07 * slope * depth)
  const isWater = smoothstep(0, 0.002, depth)
  return vec4(color * isWater, isWater)
})

export default shader({ fps: 30, passes: [water] })
