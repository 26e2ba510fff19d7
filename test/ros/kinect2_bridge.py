"""A stand-in for kinect2_bridge on rospy: publishes its topics or, given a path, writes them to a bag.

Every distance is 1000 mm more than its pixel's index plus its frame's number, and all is orange.
"""
import io
import os
import struct
import sys

import rosbag
import rospy
from PIL import Image as Picture
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, PointCloud2, PointField
from std_msgs.msg import Header, String

WIDTH, HEIGHT, FX, FY, CX, CY = 32, 24, 30.0, 31.0, 15.5, 11.5
COUNT = WIDTH * HEIGHT
LAG = rospy.Duration(0.004)


def packed(picture, kind, **options):
    out = io.BytesIO()
    picture.save(out, kind, **options)
    return out.getvalue()


def messages(number, stamp):
    header = Header(stamp=stamp, frame_id="kinect2_ir_optical_frame")
    later = Header(stamp=stamp + LAG, frame_id=header.frame_id)
    depth = [1000 + pixel + number for pixel in range(COUNT)]
    shorts = struct.pack("<%dH" % COUNT, *depth)
    floats = struct.pack("<%df" % COUNT, *[value / 1000 for value in depth])
    grey = Picture.frombytes("I;16", (WIDTH, HEIGHT), shorts)
    jpeg = packed(Picture.new("RGB", (WIDTH, HEIGHT), (230, 120, 20)), "JPEG", quality=95)
    bgr = Image(later, HEIGHT, WIDTH, "bgr8", 0, 3 * WIDTH, bytes([20, 120, 230] * COUNT))
    info = CameraInfo(header=header, width=WIDTH, height=HEIGHT, K=[FX, 0, CX, 0, FY, CY, 0, 0, 1])
    info.P = [FX, 0, CX, 0, 0, FY, CY, 0, 0, 0, 1, 0]
    for size in ["sd", "qhd", "hd"]:
        yield size + "/camera_info", info
        yield size + "/image_color_rect", bgr
        yield size + "/image_color_rect/compressed", CompressedImage(later, "bgr8; jpeg compressed bgr8", jpeg)
    yield "sd/image_depth_rect", Image(header, HEIGHT, WIDTH, "16UC1", 0, 2 * WIDTH, shorts)
    yield "qhd/image_depth_rect", Image(header, HEIGHT, WIDTH, "32FC1", 0, 4 * WIDTH, floats)
    # OpenCV, which the bridge uses, writes TIFF with LZW and the horizontal predictor.
    tiff = packed(grey, "TIFF", compression="tiff_lzw", tiffinfo={317: 2})
    yield "sd/image_depth_rect/compressed", CompressedImage(header, "16UC1; tiff compressed", tiff)
    yield "qhd/image_depth_rect/compressed", CompressedImage(header, "16UC1; png compressed", packed(grey, "PNG"))
    other = Header(stamp=stamp, frame_id="another_optical_frame")
    yield "hd/image_depth_rect", Image(other, HEIGHT, WIDTH, "16UC1", 0, 2 * WIDTH, shorts)
    fields = [PointField(name, at, PointField.FLOAT32, 1) for name, at in [("x", 0), ("y", 4), ("z", 8), ("rgb", 16)]]
    points = b"".join(
        struct.pack("<3f4x3B13x", (at % WIDTH - CX) / FX * mm / 1000, (at // WIDTH - CY) / FY * mm / 1000, mm / 1000, 20, 120, 230)
        for at, mm in enumerate(depth)
    )
    yield "sd/points", PointCloud2(header, HEIGHT, WIDTH, fields, False, 32, 32 * WIDTH, points, False)


def write(path, compression, ending):
    bag = rosbag.Bag(path, "w", compression=compression, chunk_threshold=100000)
    bag.write("/note", String("long before the camera"), rospy.Time(1699999990))
    for number in range(30):
        stamp = rospy.Time.from_sec(1700000000 + number / 30)
        for topic, message in messages(number, stamp):
            bag.write("/kinect2/" + topic, message, stamp)
    if ending == "close":
        bag.close()
    print("ready", flush=True)
    os._exit(0)


def publish():
    rospy.init_node("kinect2_bridge", anonymous=True)
    publishers = {
        topic: rospy.Publisher("/kinect2/" + topic, type(message), queue_size=5)
        for topic, message in messages(0, rospy.Time(1))
    }
    print("ready", flush=True)
    number = 0
    while not rospy.is_shutdown():
        for topic, message in messages(number, rospy.Time.now()):
            publishers[topic].publish(message)
        number += 1
        rospy.sleep(1 / 30)


write(*sys.argv[1:]) if sys.argv[1:] else publish()
