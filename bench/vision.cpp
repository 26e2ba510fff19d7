// PCL's side of bench/vision.ts. Prints the least processor milliseconds of several runs, one line for each input.
//   segment REPEATS OUT_DIR CLOUD.pcd...   plane, supervoxels and LCCP; writes OUT_DIR/NAME.u16
//   fpfh REPEATS OUT_DIR POINTS.f32...     normals and FPFH; writes OUT_DIR/NAME.fpfh
#include <pcl/features/fpfh.h>
#include <pcl/features/normal_3d.h>
#include <pcl/io/pcd_io.h>
#include <pcl/segmentation/lccp_segmentation.h>
#include <pcl/segmentation/sac_segmentation.h>
#include <pcl/segmentation/supervoxel_clustering.h>

#include <ctime>
#include <filesystem>
#include <fstream>

using Point = pcl::PointXYZRGBA;
using Cloud = pcl::PointCloud<Point>;

constexpr float VOXEL = 0.0075f, SEED = 0.025f, CONCAVITY_DEGREES = 20, CLEARANCE = 0.008f;
/** The plane needs only a few of the points. */
constexpr std::size_t PLANE_STEP = 37;

std::vector<std::uint16_t> segment(const Cloud::Ptr& cloud) {
  auto sample = std::make_shared<Cloud>();
  for (std::size_t at = 0; at < cloud->size(); at += PLANE_STEP)
    if (std::isfinite((*cloud)[at].z)) sample->push_back((*cloud)[at]);
  pcl::SACSegmentation<Point> ransac;
  ransac.setModelType(pcl::SACMODEL_PLANE);
  ransac.setMethodType(pcl::SAC_RANSAC);
  ransac.setDistanceThreshold(CLEARANCE);
  ransac.setInputCloud(sample);
  pcl::PointIndices inliers;
  pcl::ModelCoefficients plane;
  ransac.segment(inliers, plane);

  const auto& p = plane.values;
  const float up = p[3] > 0 ? 1 : -1;
  auto above = std::make_shared<Cloud>();
  std::vector<std::size_t> sources;
  for (std::size_t at = 0; at < cloud->size(); at++) {
    const Point& point = (*cloud)[at];
    if (!(up * (p[0] * point.x + p[1] * point.y + p[2] * point.z + p[3]) > CLEARANCE)) continue;
    above->push_back(point);
    sources.push_back(at);
  }

  pcl::SupervoxelClustering<Point> clustering(VOXEL, SEED);
  clustering.setUseSingleCameraTransform(false);
  clustering.setInputCloud(above);
  clustering.setColorImportance(0);
  clustering.setSpatialImportance(1);
  clustering.setNormalImportance(4);
  std::map<std::uint32_t, pcl::Supervoxel<Point>::Ptr> supervoxels;
  clustering.extract(supervoxels);
  std::multimap<std::uint32_t, std::uint32_t> adjacency;
  clustering.getSupervoxelAdjacency(adjacency);
  pcl::LCCPSegmentation<Point> lccp;
  lccp.setConcavityToleranceThreshold(CONCAVITY_DEGREES);
  lccp.setSanityCheck(true);
  lccp.setMinSegmentSize(3);
  lccp.setInputSupervoxels(supervoxels, adjacency);
  lccp.segment();
  auto labelled = clustering.getLabeledCloud();
  lccp.relabelCloud(*labelled);

  std::vector<std::uint16_t> labels(cloud->size());
  for (std::size_t at = 0; at < sources.size(); at++) labels[sources[at]] = (*labelled)[at].label;
  return labels;
}

pcl::PointCloud<pcl::FPFHSignature33> describe(const pcl::PointCloud<pcl::PointXYZ>::Ptr& points) {
  auto tree = std::make_shared<pcl::search::KdTree<pcl::PointXYZ>>(false);
  auto normals = std::make_shared<pcl::PointCloud<pcl::Normal>>();
  pcl::NormalEstimation<pcl::PointXYZ, pcl::Normal> estimation;
  estimation.setInputCloud(points);
  estimation.setSearchMethod(tree);
  estimation.setRadiusSearch(0.015);
  estimation.compute(*normals);
  pcl::FPFHEstimation<pcl::PointXYZ, pcl::Normal, pcl::FPFHSignature33> fpfh;
  fpfh.setInputCloud(points);
  fpfh.setInputNormals(normals);
  fpfh.setSearchMethod(tree);
  fpfh.setRadiusSearch(0.025);
  pcl::PointCloud<pcl::FPFHSignature33> histograms;
  fpfh.compute(histograms);
  return histograms;
}

template <typename Work>
void timeAndWrite(int repeats, const std::filesystem::path& path, Work work) {
  double least = INFINITY;
  for (int run = 0; run < repeats; run++) {
    const std::clock_t start = std::clock();
    const auto result = work();
    least = std::min(least, 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC);
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(result.data()), result.size() * sizeof result[0]);
  }
  std::cout << least << '\n';
}

int main(int count, char** arguments) {
  const int repeats = std::stoi(arguments[2]);
  for (int at = 4; at < count; at++) {
    const std::filesystem::path input = arguments[at];
    auto output = arguments[3] / input.filename();
    if (std::string(arguments[1]) == "segment") {
      auto cloud = std::make_shared<Cloud>();
      pcl::io::loadPCDFile(input, *cloud);
      timeAndWrite(repeats, output.replace_extension(".u16"), [&] { return segment(cloud); });
    } else {
      auto points = std::make_shared<pcl::PointCloud<pcl::PointXYZ>>();
      std::ifstream file(input, std::ios::binary);
      for (float xyz[3]; file.read(reinterpret_cast<char*>(xyz), sizeof xyz);) points->emplace_back(xyz[0], xyz[1], xyz[2]);
      timeAndWrite(repeats, output.replace_extension(".fpfh"), [&] { return describe(points); });
    }
  }
}
