// AssemblyScript: normals and fast point feature histograms (Rusu, Blodow and Beetz 2009), as PCL defines them.
// src/core/vision/fpfh.ts lays out the memory. A point or a normal is one vector: x, y, z, 0.

const BINS = 11
/** Bytes of one histogram: 33 numbers, padded to nine vectors. */
const HISTOGRAM: u32 = 144

function sumOfProducts(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz))
}

function dot(a: v128, b: v128): f32 {
  const product = f32x4.mul(a, b)
  return f32x4.extract_lane(product, 0) + f32x4.extract_lane(product, 1) + f32x4.extract_lane(product, 2)
}

function lane(vector: v128, axis: i32): v128 {
  if (axis === 0) return v128.shuffle<f32>(vector, vector, 0, 0, 0, 0)
  return axis === 1 ? v128.shuffle<f32>(vector, vector, 1, 1, 1, 1) : v128.shuffle<f32>(vector, vector, 2, 2, 2, 2)
}

function cross(a: v128, b: v128): v128 {
  const left = f32x4.mul(a, v128.shuffle<f32>(b, b, 1, 2, 0, 3))
  const turned = f32x4.sub(left, f32x4.mul(v128.shuffle<f32>(a, a, 1, 2, 0, 3), b))
  return v128.shuffle<f32>(turned, turned, 1, 2, 0, 3)
}

/** One axis of four points. */
function gather(a: v128, b: v128, c: v128, d: v128, axis: i32): v128 {
  const front = axis === 2 ? v128.shuffle<f32>(a, b, 2, 6, 3, 7) : v128.shuffle<f32>(a, b, 0, 4, 1, 5)
  const back = axis === 2 ? v128.shuffle<f32>(c, d, 2, 6, 3, 7) : v128.shuffle<f32>(c, d, 0, 4, 1, 5)
  return axis === 1 ? v128.shuffle<f32>(front, back, 2, 3, 6, 7) : v128.shuffle<f32>(front, back, 0, 1, 4, 5)
}

/**
 * Lists the neighbours of each point, itself among them, in rising order: for each, its index and its squared distance.
 * `runs` has, for each point, nine ranges of the indices to try. `starts` gets the address of each list, and the end.
 */
export function findNeighbours(count: u32, axes: usize, runs: usize, radius: f32, starts: usize, lists: usize): void {
  const limit = f32x4.splat(radius * radius)
  const ys = axes + 4 * count
  const zs = ys + 4 * count
  let next = lists
  for (let point: u32 = 0; point < count; point++) {
    store<usize>(starts + 4 * point, next)
    const missing = <i32>((next + 8 * count + 64) >>> 16) + 1 - memory.size()
    if (missing > 0) memory.grow(missing + memory.size() / 2)
    const x = v128.load32_splat(axes + 4 * point)
    const y = v128.load32_splat(ys + 4 * point)
    const z = v128.load32_splat(zs + 4 * point)
    for (let run = runs + 72 * point, last = run + 72; run < last; run += 8) {
      for (let other = load<u32>(run), end = load<u32>(run, 4); other < end; other += 4) {
        const dx = f32x4.sub(v128.load(axes + 4 * other), x)
        const dy = f32x4.sub(v128.load(ys + 4 * other), y)
        const dz = f32x4.sub(v128.load(zs + 4 * other), z)
        const squared = sumOfProducts(dx, dy, dz, dx, dy, dz)
        const indices = i32x4.add(i32x4.splat(other), i32x4(0, 1, 2, 3))
        const near = i32x4.bitmask(v128.and(f32x4.lt(squared, limit), i32x4.lt_s(indices, i32x4.splat(end))))
        if (near === 0) continue
        // Each is written, and kept only by stepping past it.
        const front = v128.shuffle<i32>(indices, squared, 0, 4, 1, 5)
        const back = v128.shuffle<i32>(indices, squared, 2, 6, 3, 7)
        v128.store64_lane(next, front, 0)
        v128.store64_lane((next += (near & 1) << 3), front, 1)
        v128.store64_lane((next += (near & 2) << 2), back, 0)
        v128.store64_lane((next += (near & 4) << 1), back, 1)
        next += near & 8
      }
    }
  }
  store<usize>(starts + 4 * count, next)
}

/** The direction of least scatter, which is the adjugate's direction of most: squaring it brings that out. */
function leastAxis(xs: v128, ys: v128, zs: v128, otherwise: v128): v128 {
  let a = cross(ys, zs)
  let b = cross(zs, xs)
  let c = cross(xs, ys)
  for (let round = 0; round < 8; round++) {
    const trace = f32x4.extract_lane(a, 0) + f32x4.extract_lane(b, 1) + f32x4.extract_lane(c, 2)
    if (!(trace > 1e-18)) return otherwise
    const scale = f32x4.splat(1 / (trace * trace))
    const first = sumOfProducts(a, b, c, lane(a, 0), lane(a, 1), lane(a, 2))
    const second = sumOfProducts(a, b, c, lane(b, 0), lane(b, 1), lane(b, 2))
    c = f32x4.mul(sumOfProducts(a, b, c, lane(c, 0), lane(c, 1), lane(c, 2)), scale)
    a = f32x4.mul(first, scale)
    b = f32x4.mul(second, scale)
  }
  const longer = dot(a, a) > dot(b, b) ? a : b
  return dot(longer, longer) > dot(c, c) ? longer : c
}

/** Unit normals, turned to the camera, which is at the origin. */
export function findNormals(count: u32, points: usize, starts: usize, radius: f32, normals: usize): void {
  for (let point: u32 = 0; point < count; point++) {
    const own = v128.load(points + 16 * point)
    let sum = f32x4.splat(0)
    let xs = sum
    let ys = sum
    let zs = sum
    let near: i32 = 0
    for (
      let entry = load<usize>(starts + 4 * point), end = load<usize>(starts + 4 * point, 4);
      entry < end;
      entry += 8
    ) {
      const isNear = <i32>(load<f32>(entry, 4) < radius * radius)
      const offset = v128.and(f32x4.sub(v128.load(points + 16 * load<u32>(entry)), own), i32x4.splat(-isNear))
      near += isNear
      sum = f32x4.add(sum, offset)
      xs = f32x4.add(xs, f32x4.mul(offset, lane(offset, 0)))
      ys = f32x4.add(ys, f32x4.mul(offset, lane(offset, 1)))
      zs = f32x4.add(zs, f32x4.mul(offset, lane(offset, 2)))
    }
    const mean = f32x4.div(sum, f32x4.splat(<f32>near))
    xs = f32x4.sub(xs, f32x4.mul(mean, lane(sum, 0)))
    ys = f32x4.sub(ys, f32x4.mul(mean, lane(sum, 1)))
    zs = f32x4.sub(zs, f32x4.mul(mean, lane(sum, 2)))
    const normal = near < 3 ? own : leastAxis(xs, ys, zs, own)
    const length = copysign<f32>(sqrt<f32>(dot(normal, normal)), -dot(normal, own))
    v128.store(normals + 16 * point, f32x4.div(normal, f32x4.splat(length)))
  }
}

/** For values from -1 to 1. */
function binOf(value: v128): v128 {
  const scaled = f32x4.mul(f32x4.add(value, f32x4.splat(1)), f32x4.splat(<f32>BINS / 2))
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(f32x4.splat(0), scaled), f32x4.splat(<f32>BINS - 1)))
}

/** The bin of atan2(y, x), by counting the edges, at odd multiples of pi / 11, that the angle is past. */
function binOfAngle(y: v128, x: v128): v128 {
  const cos = f32x4.div(x, f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y))))
  let past = i32x4.add(f32x4.lt(cos, f32x4.splat(0.95949297)), f32x4.lt(cos, f32x4.splat(0.65486073)))
  past = i32x4.add(past, i32x4.add(f32x4.lt(cos, f32x4.splat(0.14231484)), f32x4.lt(cos, f32x4.splat(-0.41541501))))
  past = i32x4.add(past, f32x4.lt(cos, f32x4.splat(-0.84125353)))
  return i32x4.add(i32x4.splat(BINS / 2), v128.bitselect(past, i32x4.neg(past), f32x4.lt(y, f32x4.splat(0))))
}

function countPair(own: usize, other: usize, bins: i32): void {
  const theta = bins & 255
  const alpha = (bins >> 8) & 255
  const phi = bins >> 16
  store<i32>(own + theta, load<i32>(own + theta) + 1)
  store<i32>(own + alpha, load<i32>(own + alpha, 44) + 1, 44)
  store<i32>(own + phi, load<i32>(own + phi, 88) + 1, 88)
  store<i32>(other + theta, load<i32>(other + theta) + 1)
  store<i32>(other + alpha, load<i32>(other + alpha, 44) + 1, 44)
  store<i32>(other + phi, load<i32>(other + phi, 88) + 1, 88)
}

/** The simplified histograms, as shares. A pair has the same angles from either end, so each is worked out once. */
export function countAngles(count: u32, points: usize, normals: usize, starts: usize, simple: usize): void {
  memory.fill(simple, 0, count * HISTOGRAM)
  for (let point: u32 = 0; point < count; point++) {
    const own = v128.load(points + 16 * point)
    const ux = v128.load32_splat(normals + 16 * point)
    const uy = v128.load32_splat(normals + 16 * point, 4)
    const uz = v128.load32_splat(normals + 16 * point, 8)
    const histogram = simple + point * HISTOGRAM
    const first = load<usize>(starts + 4 * point)
    const last = load<usize>(starts + 4 * point, 4)
    // Lanes past the point's own entry hold some other point, and are not counted.
    for (let entry = last - 32; entry + 24 >= first && load<u32>(entry, 24) > point; entry -= 32) {
      const d = load<u32>(entry, 24)
      const c = load<u32>(entry, 16)
      const b = c > point ? load<u32>(entry, 8) : point
      const a = b > point ? load<u32>(entry) : point
      let pa = f32x4.sub(v128.load(points + 16 * a), own)
      let pb = f32x4.sub(v128.load(points + 16 * b), own)
      let pc = f32x4.sub(v128.load(points + 16 * c), own)
      let pd = f32x4.sub(v128.load(points + 16 * d), own)
      const dx = gather(pa, pb, pc, pd, 0)
      const dy = gather(pa, pb, pc, pd, 1)
      const dz = gather(pa, pb, pc, pd, 2)
      pa = v128.load(normals + 16 * a)
      pb = v128.load(normals + 16 * b)
      pc = v128.load(normals + 16 * c)
      pd = v128.load(normals + 16 * d)
      const nx = gather(pa, pb, pc, pd, 0)
      const ny = gather(pa, pb, pc, pd, 1)
      const nz = gather(pa, pb, pc, pd, 2)
      const one = f32x4.splat(1)
      const inverse = f32x4.div(one, f32x4.sqrt(sumOfProducts(dx, dy, dz, dx, dy, dz)))
      const here = f32x4.mul(sumOfProducts(ux, uy, uz, dx, dy, dz), inverse)
      const there = f32x4.mul(sumOfProducts(nx, ny, nz, dx, dy, dz), inverse)
      // The frame stands at the end whose normal is nearer to the line between the two.
      const swap = f32x4.lt(f32x4.abs(here), f32x4.abs(there))
      const phi = v128.bitselect(f32x4.neg(there), here, swap)
      const far = v128.bitselect(f32x4.neg(here), there, swap)
      const across = f32x4.div(one, f32x4.sqrt(f32x4.sub(one, f32x4.mul(phi, phi))))
      const vx = f32x4.sub(f32x4.mul(dy, uz), f32x4.mul(dz, uy))
      const vy = f32x4.sub(f32x4.mul(dz, ux), f32x4.mul(dx, uz))
      const vz = f32x4.sub(f32x4.mul(dx, uy), f32x4.mul(dy, ux))
      const alpha = f32x4.mul(sumOfProducts(vx, vy, vz, nx, ny, nz), f32x4.mul(inverse, across))
      const agreement = sumOfProducts(ux, uy, uz, nx, ny, nz)
      const theta = binOfAngle(f32x4.mul(f32x4.sub(far, f32x4.mul(phi, agreement)), across), agreement)
      const bins = v128.or(v128.or(i32x4.shl(theta, 2), i32x4.shl(binOf(alpha), 10)), i32x4.shl(binOf(phi), 18))
      countPair(histogram, simple + d * HISTOGRAM, i32x4.extract_lane(bins, 3))
      if (c > point) countPair(histogram, simple + c * HISTOGRAM, i32x4.extract_lane(bins, 2))
      if (b > point) countPair(histogram, simple + b * HISTOGRAM, i32x4.extract_lane(bins, 1))
      if (a > point) countPair(histogram, simple + a * HISTOGRAM, i32x4.extract_lane(bins, 0))
      if (a <= point) break
    }
    const share = f32x4.splat(1 / max<f32>(1, <f32>((last - first) / 8 - 1)))
    for (let at = histogram; at < histogram + HISTOGRAM; at += 16) {
      v128.store(at, f32x4.mul(f32x4.convert_i32x4_s(v128.load(at)), share))
    }
  }
}

/** Each point's histogram: its neighbours' simplified ones, by inverse squared distance, each third adding up to 100. */
export function blend(count: u32, starts: usize, simple: usize, histograms: usize): void {
  for (let point: u32 = 0; point < count; point++) {
    const first = load<usize>(starts + 4 * point)
    const last = load<usize>(starts + 4 * point, 4)
    let total: f32 = 1e-30
    for (let entry = first; entry < last; entry += 8) {
      const squared = load<f32>(entry, 4)
      const weight: f32 = squared > 0 ? <f32>1 / squared : 0
      store<f32>(entry, weight, 4)
      total += weight
    }
    const scale = f32x4.splat(100 / total)
    for (let third: usize = 0; third < HISTOGRAM; third += 48) {
      let a = f32x4.splat(0)
      let b = a
      let c = a
      for (let entry = first; entry < last; entry += 8) {
        const weight = v128.load32_splat(entry, 4)
        const from = simple + third + load<u32>(entry) * HISTOGRAM
        a = f32x4.add(a, f32x4.mul(weight, v128.load(from)))
        b = f32x4.add(b, f32x4.mul(weight, v128.load(from, 16)))
        c = f32x4.add(c, f32x4.mul(weight, v128.load(from, 32)))
      }
      const to = histograms + third + point * HISTOGRAM
      v128.store(to, f32x4.mul(a, scale))
      v128.store(to, f32x4.mul(b, scale), 16)
      v128.store(to, f32x4.mul(c, scale), 32)
    }
  }
}
