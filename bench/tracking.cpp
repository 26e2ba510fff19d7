// PCL's particle filter on the frames that tracking.ts writes to standard input. It prints each object's displacement
// in each frame, then the processor seconds spent in the trackers alone.
// Input, all float32: objects, frames, then for each frame a count and as many (x, y, z, r, g, b, label).
#include <cstdio>
#include <ctime>
#include <pcl/common/centroid.h>
#include <pcl/common/transforms.h>
#include <pcl/filters/voxel_grid.h>
#include <pcl/tracking/approx_nearest_pair_point_cloud_coherence.h>
#include <pcl/tracking/distance_coherence.h>
#include <pcl/tracking/hsv_color_coherence.h>
#include <pcl/tracking/kld_adaptive_particle_filter_omp.h>

using namespace pcl::tracking;
using Point = pcl::PointXYZRGBA;
using Cloud = pcl::PointCloud<Point>;
// Only the OpenMP variant ever updates its estimate in PCL 1.15.
using Filter = KLDAdaptiveParticleFilterOMPTracker<Point, ParticleXYZRPY>;

float next() {
  float value;
  return fread(&value, sizeof value, 1, stdin) ? value : 0;
}

Cloud::Ptr thinned(const Cloud& cloud) {
  pcl::VoxelGrid<Point> grid;
  grid.setLeafSize(0.005, 0.005, 0.005);
  grid.setInputCloud(cloud.makeShared());
  auto result = std::make_shared<Cloud>();
  grid.filter(*result);
  return result;
}

// The settings of PCL's tracking tutorial, with colour added.
void start(Filter& tracker, const Cloud& object, const Eigen::Vector3f& centre) {
  tracker.setNumberOfThreads(1);
  tracker.setMaximumParticleNum(1000);
  tracker.setDelta(0.99);
  tracker.setEpsilon(0.2);
  tracker.setBinSize(ParticleXYZRPY(0.1, 0.1, 0.1, 0.1, 0.1, 0.1));
  const double step = 0.015 * 0.015;
  tracker.setStepNoiseCovariance({step, step, step, 40 * step, 40 * step, 40 * step});
  tracker.setInitialNoiseCovariance(std::vector<double>(6, 0.00001));
  tracker.setInitialNoiseMean(std::vector<double>(6, 0));
  tracker.setIterationNum(1);
  tracker.setParticleNum(600);
  tracker.setResampleLikelihoodThr(0);
  tracker.setUseNormal(false);
  auto coherence = std::make_shared<ApproxNearestPairPointCloudCoherence<Point>>();
  coherence->addPointCoherence(std::make_shared<DistanceCoherence<Point>>());
  coherence->addPointCoherence(std::make_shared<HSVColorCoherence<Point>>());
  coherence->setSearchMethod(std::make_shared<pcl::search::Octree<Point>>(0.01));
  coherence->setMaximumDistance(0.01);
  tracker.setCloudCoherence(coherence);
  const Eigen::Affine3f pose{Eigen::Translation3f(centre)};
  Cloud centred;
  pcl::transformPointCloud(object, centred, pose.inverse());
  tracker.setReferenceCloud(thinned(centred));
  tracker.setTrans(pose);
}

int main() {
  pcl::console::setVerbosityLevel(pcl::console::L_ALWAYS);
  const int objects = next(), frames = next();
  std::vector<Filter> trackers(objects);
  std::vector<Eigen::Vector4f> centres(objects);
  std::clock_t spent = 0;
  for (int frame = 0; frame < frames; frame++) {
    Cloud all;
    std::vector<Cloud> labelled(objects + 1);
    for (int left = next(); left > 0; left--) {
      Point point;
      point.x = next(), point.y = next(), point.z = next();
      point.r = next(), point.g = next(), point.b = next();
      all.push_back(point);
      labelled[next()].push_back(point);
    }
    const auto input = thinned(all);
    for (int object = 0; object < objects; object++) {
      auto& tracker = trackers[object];
      if (frame == 0) {
        pcl::compute3DCentroid(labelled[object + 1], centres[object]);
        start(tracker, labelled[object + 1], centres[object].head<3>());
      }
      spent -= std::clock();
      tracker.setInputCloud(input);
      tracker.compute();
      spent += std::clock();
      const Eigen::Vector4f moved = tracker.getResult().getVector4fMap() - centres[object];
      printf("%f %f %f\n", moved[0], moved[1], moved[2]);
    }
  }
  printf("%f\n", double(spent) / CLOCKS_PER_SEC);
}
