"""A stand-in Baxter on rospy, with the real message definitions and URDF. It shares no code with the driver.

Usage: baxter.py URDF SIDE. Each line on standard input is a JSON object of things to change, and is answered with a report.
"""
import json
import math
import sys
import threading
import time
import warnings
from xml.etree import ElementTree

import rospy
from baxter_core_msgs import msg, srv
from sensor_msgs.msg import JointState
from std_msgs.msg import Bool, Empty, Float64, Header

URDF, SIDE = sys.argv[1:3]
OTHER_SIDE = "right" if SIDE == "left" else "left"
NAMES = [SIDE + "_" + name for name in "s0 s1 e0 e1 w0 w1 w2".split()]
TIP, CLOCK_AHEAD, UNKNOWN = 0.16, 1000, 2


def times(a, b):
    return [[r[0] * b[0][j] + r[1] * b[1][j] + r[2] * b[2][j] + (j == 3) * r[3] for j in range(4)] for r in a]


def about(axis, angle, shift=(0, 0, 0)):
    m = [[float(i == j) for j in range(3)] + [shift[i]] for i in range(3)]
    i, j = (axis + 1) % 3, (axis + 2) % 3
    m[i][i] = m[j][j] = math.cos(angle)
    m[j][i], m[i][j] = math.sin(angle), -math.sin(angle)
    return m


def column(m, j):
    return [row[j] for row in m]


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


JOINTS = {joint.get("name"): joint for joint in ElementTree.parse(URDF).getroot().findall("joint")}


def origin(name):
    xyz, rpy = ([float(v) for v in JOINTS[name].find("origin").get(key).split()] for key in ("xyz", "rpy"))
    return times(times(about(2, rpy[2], xyz), about(1, rpy[1])), about(0, rpy[0]))


MOUNT, LINKS = origin(SIDE + "_torso_arm_mount"), [origin(name) for name in NAMES]
HAND = times(origin(SIDE + "_hand"), about(2, 0, (0, 0, TIP)))
LIMITS = [[float(JOINTS[name].find("limit").get(key)) for key in ("lower", "upper", "velocity")] for name in NAMES]


def frames(angles):
    chain = [MOUNT]
    for link, angle in zip(LINKS, angles):
        chain.append(times(times(chain[-1], link), about(2, angle)))
    return chain[1:], times(chain[-1], HAND)


def solve(goal, angles):
    """Damped least squares."""
    for _ in range(150):
        joints, tip = frames(angles)
        turns = [cross(column(tip, j), column(goal, j)) for j in range(3)]
        error = [goal[i][3] - tip[i][3] for i in range(3)] + [sum(t[i] for t in turns) / 2 for i in range(3)]
        if math.hypot(*error) < 2e-4:
            return angles
        rates = [cross(column(j, 2), [tip[i][3] - j[i][3] for i in range(3)]) + column(j, 2) for j in joints]
        rows = [[sum(r[i] * r[k] for r in rates) + 1e-3 * (i == k) for k in range(6)] + [error[i]] for i in range(6)]
        for i in range(6):
            pivot = [v / rows[i][i] for v in rows[i]]
            rows = [pivot if k == i else [v - row[i] * p for v, p in zip(row, pivot)] for k, row in enumerate(rows)]
        steps = [max(-0.2, min(0.2, sum(r[i] * rows[i][6] for i in range(6)))) for r in rates]
        angles = [max(low, min(high, a + s)) for a, s, (low, high, _) in zip(angles, steps, LIMITS)]
    return None


class World:
    angles = [-0.5 if SIDE == "left" else 0.5, -0.9, 0, 1.4, 0, 1.07, 0]
    target, commanded, timeout, ratio = None, 0, 0.2, 0.3
    enabled = stopped = error = button = cuff = dash = round = collision = False
    # Faults that a test can switch on.
    mute = jammed = slippery = numb = False
    silent_topic = None
    ik_error = 0
    suction, calibrated, fingers, wanted, sucking, order = False, UNKNOWN, 100.0, 100.0, False, ("", 0)
    objects, held, grip_offset = [], None, None
    mark, travel, commands, modes, gap, ahead, lead, last_command_at = None, 0, 0, [], 0, 0, 0, 0


w, lock = World(), threading.Lock()


def tip():
    return column(frames(w.angles)[1], 3)


def on_joints(command):
    now = time.time()
    if w.commands > 0:
        w.gap = max(w.gap, now - w.last_command_at)
    w.commands, w.last_command_at, w.modes = w.commands + 1, now, sorted({command.mode, *w.modes})
    if w.enabled and command.mode == command.POSITION_MODE:
        w.target, w.commanded = [command.command[command.names.index(name)] for name in NAMES], now
        w.ahead = math.dist(column(frames(w.target)[1], 3), tip())
        w.lead = max(w.lead, w.ahead)


def on_gripper(command):
    if command.id != 65538 - w.suction:
        return
    w.order = (command.sender, command.sequence)
    if command.command == command.CMD_CALIBRATE:
        w.calibrated, w.wanted = 1, 100.0
    elif w.suction:
        w.sucking = command.command == command.CMD_GO
    elif command.command == command.CMD_GO and w.calibrated == 1:
        w.wanted = float(json.loads(command.args)["position"])


def on_enable(wish):
    w.enabled = wish.data and not w.stopped


def on_reset(_):
    if not w.button:
        w.enabled = w.stopped = w.error = False


def on_ik(request):
    reply = srv.SolvePositionIKResponse(result_type=[])
    for stamped, seed in zip(request.pose_stamp, request.seed_angles):
        assert stamped.header.frame_id == "base" and request.seed_mode == request.SEED_USER
        p, q = stamped.pose.position, stamped.pose.orientation
        v = [q.x, q.y, q.z]
        skew = [[0, -q.z, q.y], [q.z, 0, -q.x], [-q.y, q.x, 0]]
        goal = [[(2 * q.w**2 - 1) * (i == j) + 2 * v[i] * v[j] + 2 * q.w * skew[i][j] for j in range(3)] for i in range(3)]
        goal = [row + [at] for row, at in zip(goal, [p.x, p.y, p.z + w.ik_error])]
        angles = solve(goal, [seed.position[seed.name.index(name)] for name in NAMES])
        reply.joints.append(JointState(name=NAMES[::-1], position=angles[::-1]) if angles else JointState())
        reply.isValid.append(bool(angles))
        reply.result_type.append(int(bool(angles)))
    return reply


def is_graspable(thing, at):
    (x, y, z), half = thing["position"], thing["size"][2] / 2
    return math.dist(at[:2], (x, y)) < 0.012 and (abs(at[2] - z - half) < 0.006 if w.suction else abs(at[2] - z) < half)


def step(seconds):
    if w.button:
        w.stopped = True
    if w.stopped:
        w.enabled = False
    if w.target and w.enabled and not (w.cuff or w.jammed) and time.time() - w.commanded < w.timeout:
        pull = 1 - math.exp(-seconds / 0.03)
        most = [w.ratio * limit[2] * seconds for limit in LIMITS]
        w.angles = [a + max(-m, min(m, pull * (t - a))) for a, t, m in zip(w.angles, w.target, most)]
    at = tip()
    w.travel = max(w.travel, math.dist(at, w.mark or at))
    w.fingers += max(-400 * seconds, min(400 * seconds, max(w.wanted, 50 * bool(w.held)) - w.fingers))
    if w.slippery or not (w.sucking if w.suction else w.wanted < 50 and w.fingers <= 50):
        w.held = None
    elif not w.held and (w.suction or w.fingers > 25):
        w.held = next((thing for thing in w.objects if is_graspable(thing, at)), None)
        w.grip_offset = w.held and [p - a for p, a in zip(w.held["position"], at)]
    if w.held:
        w.held["position"] = [a + o for a, o in zip(at, w.grip_offset)]
    return at


publishers = {}
warnings.filterwarnings("ignore", ".*queue_size")


def say(topic, message):
    if topic not in publishers:
        # With no queue, a message goes out at once and from this thread.
        publishers[topic] = rospy.Publisher("/robot/" + topic, type(message), tcp_nodelay=True, queue_size=None)
    if topic != w.silent_topic:
        publishers[topic].publish(message)


def speak(tick, at, switches):
    header = Header(stamp=rospy.Time.from_sec(time.time() + CLOCK_AHEAD))
    say("joint_states", JointState(header, ["head_pan"] + NAMES[::-1], [0] + w.angles[::-1], [0] * 8, [0] * 8))
    # The slower topics also go out at once when they change.
    if tick % 5 and not switches:
        return
    hand = "end_effector/%s_gripper/" % SIDE
    say("state", msg.AssemblyState(w.enabled, w.enabled, w.stopped, w.error, int(w.button), int(w.stopped)))
    for name, state in [("lower_cuff", w.cuff), ("upper_button", w.dash), ("lower_button", w.round)]:
        say("digital_io/%s_%s/state" % (SIDE, name), msg.DigitalIOState(int(state), True))
    say("digital_io/%s_lower_cuff/state" % OTHER_SIDE, msg.DigitalIOState(0, True))
    say("limb/%s/collision_detection_state" % SIDE, msg.CollisionDetectionState(header, w.collision))
    endpoint = msg.EndpointState(header=header)
    endpoint.pose.position.x, endpoint.pose.position.y, endpoint.pose.position.z = at
    say("limb/%s/endpoint_state" % SIDE, endpoint)
    state = msg.EndEffectorState(id=65538 - w.suction, calibrated=w.calibrated, position=w.fingers, error=UNKNOWN)
    state.gripping, state.missed, state.moving = 1 if w.held and not w.numb else UNKNOWN, UNKNOWN, UNKNOWN
    state.command_sender, state.command_sequence = w.order
    say(hand + "state", state)
    say(hand + "properties", msg.EndEffectorProperties(id=state.id, ui_type=2 - w.suction))


def live():
    last, told = time.time(), None
    for tick in range(sys.maxsize):
        time.sleep(0.01)
        with lock:
            at, last = step(min(time.time() - last, 0.05)), time.time()
        switches = (w.cuff, w.collision, w.stopped, w.error, w.enabled, bool(w.held))
        if not w.mute:
            speak(tick, at, switches != told)
            told = switches


def fingers_node():
    """The second publisher of joint states, which knows only the fingers."""
    rospy.init_node("end_effector_publisher", disable_rosout=True, disable_signals=True)
    print("ready")
    while True:
        say("joint_states", JointState(Header(stamp=rospy.Time.from_sec(time.time() + CLOCK_AHEAD)), ["l_gripper_l_finger_joint"], [0.02], [0], [0]))
        time.sleep(0.05)


def robot_node(listens):
    rospy.init_node("realtime_loop", disable_rosout=True, disable_signals=True)
    arm = "/robot/limb/%s/" % SIDE
    for topic, kind, take in listens * [
        (arm + "joint_command", msg.JointCommand, on_joints),
        (arm + "set_speed_ratio", Float64, lambda m: setattr(w, "ratio", m.data)),
        (arm + "joint_command_timeout", Float64, lambda m: setattr(w, "timeout", m.data)),
        ("/robot/end_effector/%s_gripper/command" % SIDE, msg.EndEffectorCommand, on_gripper),
        ("/robot/set_super_enable", Bool, on_enable),
        ("/robot/set_super_reset", Empty, on_reset),
        ("/robot/set_super_stop", Empty, lambda _: setattr(w, "stopped", True)),
    ]:
        rospy.Subscriber(topic, kind, take, tcp_nodelay=True)
    rospy.Service("/ExternalTools/%s/PositionKinematicsNode/IKService" % SIDE, srv.SolvePositionIK, on_ik)
    speak(0, tip(), True)
    threading.Thread(target=live, daemon=True).start()
    print("ready")
    for line in sys.stdin:
        with lock:
            changes = json.loads(line)
            if "guide" in changes:
                x, y, z = changes.pop("guide")
                w.angles, w.target = solve([[-1, 0, 0, x], [0, 1, 0, y], [0, 0, -1, z]], World.angles) or w.angles, None
            if changes.pop("measure", False):
                w.mark, w.travel, w.commands, w.gap, w.lead = tip(), 0, 0, 0, 0
            vars(w).update(changes)
            told = "objects travel commands modes gap ahead lead enabled stopped last_command_at".split()
            print(json.dumps({"tip": tip(), "held": w.held and w.held["id"], **{key: getattr(w, key) for key in told}}))


if "fingers" in sys.argv:
    fingers_node()
else:
    robot_node("deaf" not in sys.argv)
