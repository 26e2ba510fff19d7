import type { Random } from '../../../random.ts'
import type { Vec3 } from '../../../scene/scene.ts'
import { gapBetween, minus, plus, scaled } from '../../vectors.ts'
import type { Pose } from '../take.ts'
import type { Appearance, View } from './appearance.ts'
import { blobNear, patchesLike, placesOn } from './lost-object-search.ts'
import { ParticleFilter, type Place } from './particle-filter.ts'

// These are values of `Appearance.fit`.
/** A loss that sets the filter going, and the gain that it must make for an object at rest to have moved. */
const STIRRED = 0.05
/** Below this the object is not hidden, but gone from its place. */
export const REFUTED = -0.12
/** Enough to say that some of it is in sight. */
export const GLIMPSED = 0.2
/** Enough to take an object to be one that was lost. */
const RECOGNISED = 0.45

/** An object is at rest once it has kept within so many metres and radians for so many seconds. */
const STILL = 0.003
const STILL_TURN = 0.08
const SETTLING = 0.15
/** Metres a second, for a thing in a quick hand. */
const FASTEST = 2

/** Follows one object from frame to frame. One that is at rest or hidden costs a single look. */
export class Follower {
  appearance: Appearance
  pose: Pose
  /** How well the last frame bore the pose out. */
  fit = 1
  /** Whether it has ever been seen to leave its place. */
  hasMoved = false
  #usualFit = 1
  #velocity: Vec3 = [0, 0, 0]
  /** The pose at which it was last seen to move. */
  #moved: Pose
  /** Where it last rested. */
  #home: Pose
  #wasFiltered = false
  #wasCarried = false
  readonly #filter: ParticleFilter
  readonly #random: Random

  constructor(appearance: Appearance, pose: Pose, random: Random) {
    this.appearance = appearance
    this.pose = this.#home = pose
    this.#moved = { ...pose, time: -Infinity }
    this.#filter = new ParticleFilter(random)
    this.#random = random
  }

  get isMoving(): boolean {
    return this.pose.time - this.#moved.time < SETTLING
  }

  get isLost(): boolean {
    return this.fit < REFUTED
  }

  /** Takes up a better picture of the same object, whose centre may be elsewhere. */
  refresh(appearance: Appearance, pose: Pose): void {
    this.appearance = appearance
    this.pose = this.#home = pose
    this.#moved = { ...pose, time: this.#moved.time }
    this.#wasFiltered = false
    this.fit = this.#usualFit = 1
  }

  /** `carried` is where the gripper has taken it, if held. `isFree` tells a place from one where a look-alike is. */
  follow(view: View, carried: Place | undefined, isFree: (place: Place) => boolean): void {
    const { time } = view.frame
    const seconds = time - this.pose.time
    const wasLost = this.isLost
    // What the gripper lets go of stays put, unless it is seen to be gone.
    if (this.#wasCarried && !carried) this.#moved = { ...this.pose, time: -Infinity }
    this.#wasCarried = Boolean(carried)
    this.hasMoved ||= this.#wasCarried
    const place = this.#locate(view, seconds, carried, isFree)
    const isSmooth = !wasLost && !this.isLost && seconds > 0
    this.#velocity = isSmooth ? scaled(minus(place.position, this.pose.position), 1 / seconds) : [0, 0, 0]
    this.pose = { time, position: place.position, yaw: place.yaw }
    if (
      gapBetween(place.position, this.#moved.position) > STILL ||
      Math.abs(place.yaw - this.#moved.yaw) > STILL_TURN
    ) {
      this.#moved = this.pose
      this.hasMoved = true
    }
    if (!this.isMoving) this.#home = this.pose
  }

  /** Whether it has slipped from sight and not come back. */
  get isUnseen(): boolean {
    return this.hasMoved && !this.isMoving && this.fit < GLIMPSED
  }

  /** Takes it to have gone on to that place, unless the frame says otherwise. */
  presume(view: View, place: Place): void {
    const fit = this.appearance.fitAt(view, place)
    if (fit < Math.max(REFUTED, this.fit - STIRRED)) return
    this.pose = this.#home = this.#moved = { ...place, time: this.pose.time }
    this.fit = this.#usualFit = fit
  }

  /**
   * Whether it is still where it last rested. Depth on a plain or shiny surface can ripple by centimetres from frame to
   * frame, and such a surface fits as well a little way along. So only a change in the picture shows that it has left.
   */
  #isAtHome(view: View, isFree: (place: Place) => boolean): boolean {
    const fit = this.appearance.fitAt(view, this.#home)
    const change = this.appearance.changeAt(view, this.#home)
    // One that has strayed goes back only if it is seen there: a place that is hidden shows no change either.
    if (this.#home.position !== this.pose.position) return change !== 'paint' && fit > GLIMPSED && isFree(this.#home)
    // A passing shadow changes the shade too, so that counts only if the depth agrees.
    return change === 'none' || (change === 'shade' && fit > REFUTED)
  }

  #locate(view: View, seconds: number, carried: Place | undefined, isFree: (place: Place) => boolean): Place {
    const { appearance, isMoving, isLost: wasLost } = this
    const wasFiltered = this.#wasFiltered
    let best = carried ?? this.pose
    this.fit = appearance.fitAt(view, best)
    this.#wasFiltered = this.isLost || this.fit < this.#usualFit - STIRRED || (isMoving && !carried)
    if (view.isUnsteady && appearance.isFaint) this.#wasFiltered = false
    if (!this.#wasFiltered) {
      this.#usualFit = Math.max(this.#usualFit, this.fit)
      return best
    }
    if (!carried && this.#isAtHome(view, isFree)) {
      this.#wasFiltered = false
      // Whatever the depth says, it is not lost.
      this.fit = Math.max(0, appearance.fitAt(view, this.#home))
      return this.#home
    }
    const consider = (place: Place, least: number): void => {
      const fit = appearance.fitAt(view, place)
      if (fit < least || !isFree(place)) return
      best = place
      this.fit = fit
    }
    const isInDoubt = !view.isUnsteady && !appearance.isFaint && (this.isLost || (isMoving && !carried))
    const gain = isMoving && !carried ? 0 : STIRRED
    const step = scaled(this.#velocity, seconds)
    const onward = { position: plus(this.pose.position, step), yaw: this.pose.yaw }
    const estimate = this.#filter.update(view, appearance, [best, onward, this.pose], wasFiltered ? step : undefined)
    consider(estimate, Math.max(GLIMPSED, this.fit + gain))
    // The filter looks only nearby. Next come all free pixels of its colours, and last a blob of them in any pose.
    if (isInDoubt && this.fit < RECOGNISED) {
      const patches = patchesLike(view, appearance)
      // Unless it is seen to be gone, a likeness further off than it could have travelled is something else.
      const reach = wasLost || this.isLost ? Infinity : FASTEST * seconds
      const guesses = placesOn(patches, view, appearance, best.yaw, this.#random).filter(
        (place) => gapBetween(place.position, this.pose.position) <= reach && isFree(place),
      )
      if (guesses.length > 0) consider(this.#filter.update(view, appearance, guesses), RECOGNISED)
      const blob =
        this.fit < (isMoving ? GLIMPSED : REFUTED) && !wasLost && !carried && blobNear(onward, patches, appearance)
      if (blob && isFree(blob)) [best, this.fit] = [blob, 0]
      this.#wasFiltered = false
    }
    this.#usualFit = this.fit
    return best
  }
}
