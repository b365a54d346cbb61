from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.spatial.transform import Rotation

from dynscene_ext.agents import clouds, grid
from dynscene_ext.agents.samples import Batch, Sample, grid_frame
from dynscene_ext.core import poses
from dynscene_ext.core.observations import Image
from dynscene_ext.formats.arnold import labels
from dynscene_ext.formats.arnold.samples import read_samples


def samples_of(exported, task):
    found, pairs = read_samples(next((exported / task / "train").iterdir()))
    assert found == task
    return pairs


def random_cloud(rng, count=3000):
    cloud = rng.uniform(-1, 1, (count, clouds.CHANNELS))
    cloud[:, :3] = rng.normal((0, 0, 0.4), 0.3, (count, 3))
    return cloud.astype(np.float32)


@pytest.mark.parametrize("task", ["pickup_object", "pour_water"])
def test_a_file_gives_arnolds_two_samples(exported, demo, task):
    episode, world, recording = demo[task]
    (first, grasp), (second, target) = samples_of(exported, task)
    expected = labels.exact_labels(world, recording)
    assert np.array([grasp, target])[:, :3] == pytest.approx(expected[:, :3], abs=1e-5)
    assert poses.angle_between([grasp[3:], target[3:]], expected[:, 3:]).max() < 1e-4
    assert (first.has_grasped, second.has_grasped) == (False, True)
    assert first.instruction == episode.instruction
    assert second.gripper == pytest.approx(grasp)
    assert 0 < second.fingers.max() < 0.039


def test_a_file_of_plain_numpy_with_transposed_arrays_reads_the_same(exported, tmp_path):
    with np.load(next(exported.glob("open_drawer/train/*")), allow_pickle=True) as file:
        frames, info = file["gt"], file["info"]
    for entry in frames[0]["images"]:
        entry["depthLinear"] = np.asfortranarray(entry["depthLinear"])
        entry["camera"]["pose"] = np.asfortranarray(entry["camera"]["pose"])
    np.savez(tmp_path / "episode.npz", gt=frames, info=info)
    ours, theirs = samples_of(exported, "open_drawer"), read_samples(tmp_path / "episode.npz")[1]
    for one, other in zip(ours[0][0].images, theirs[0][0].images, strict=True):
        assert np.array_equal(one.depth, other.depth)
        assert np.array_equal(one.to_world, other.to_world)


def test_a_tilted_camera_sees_a_flat_floor_that_faces_up():
    to_world, (row, column) = np.eye(4), np.indices((20, 30))
    to_world[:3, :3] = Rotation.from_euler("xz", (25, 70), degrees=True).as_matrix()
    to_world[:3, 3] = 1, 2, 1.5
    rays = np.dstack([(column - 15) / 40, (10 - row) / 40, -np.ones_like(row)]) @ to_world[:3, :3].T
    depth = -1.5 / rays[..., 2]
    image = Image(np.full((20, 30, 3), 255, np.uint8), depth.astype(np.float32), to_world, 40)
    cloud = clouds.points(image, poses.on_floor(1, 2, np.pi / 2))
    x, y, _ = np.moveaxis(rays * depth[..., None], -1, 0)
    assert cloud[..., :3] == pytest.approx(np.dstack([y, -x, 0 * x]), abs=1e-5)
    assert np.abs(cloud[1:-1, 1:-1, 3:] - (1, 1, 1, 0, 0, 1)).max() < 1e-3


def test_moving_a_cloud_turns_its_normals_and_keeps_its_colours():
    cloud, turn = random_cloud(np.random.default_rng(0), 20), Rotation.from_rotvec((0.3, -1, 2))
    moved = clouds.moved(cloud, poses.pose((1, 2, 3), turn.as_quat(scalar_first=True)))
    expected = (
        turn.apply(cloud[:, :3]) + np.array([1, 2, 3]),
        cloud[:, 3:6],
        turn.apply(cloud[:, 6:]),
    )
    assert moved == pytest.approx(np.hstack(expected), abs=1e-5)


def test_voxels_lie_on_the_handle_and_not_on_the_floor(exported):
    observation, grasp = samples_of(exported, "open_drawer")[0]
    frame = grid_frame(observation)
    cloud = clouds.voxels(observation.images, frame)
    assert np.linalg.norm(cloud[:, :3] - poses.relative(frame, grasp)[:3], axis=1).min() < 0.02
    assert cloud[:, 2].min() > 0
    assert len(np.unique(np.floor(cloud[:, :3].astype(float) / 0.0105), axis=0)) > 0.99 * len(cloud)


@pytest.mark.parametrize(("cells", "patch"), [(60, 4), (120, 5)])
def test_patches_match_a_dense_histogram(cells, patch):
    cloud, across = random_cloud(np.random.default_rng(cells)), cells // patch
    out = np.zeros((len(cloud), clouds.CHANNELS + patch**3), np.float32)
    count = grid.patchify(cloud, np.zeros(3, np.float32), cells, patch, out)
    dense, _ = np.histogramdd(cloud[:, :3], cells, [(-0.63, 0.63)] * 2 + [(0, 1.26)])
    blocks = dense.reshape([across, patch] * 3).transpose(0, 2, 4, 1, 3, 5)
    assert count == blocks.any((3, 4, 5)).sum()
    for row in out[:count]:
        where = ((row[:3] + np.array([0.63, 0.63, 0])) / 1.26 * across).astype(int)
        assert np.array_equal(row[clouds.CHANNELS :] * (120 / cells) ** 2, blocks[*where].ravel())
    few = np.zeros_like(out[:20])
    assert grid.patchify(cloud, np.zeros(3, np.float32), cells, patch, few) == 20
    assert np.linalg.norm(few[:, :3], axis=1).max() < np.median(
        np.linalg.norm(out[:count, :3], axis=1)
    )


def test_a_close_up_holds_the_nearest_voxels_also_of_a_tiny_cloud():
    cloud, center = random_cloud(np.random.default_rng(0)), np.float32([0.1, 0, 0.3])
    nearest = np.argsort(np.linalg.norm(cloud[:, :3] - center, axis=1))
    for among in (cloud, cloud[nearest[:3]]):
        out = np.zeros((200, clouds.CHANNELS), np.float32)
        grid.close_up(among, center, out)
        for voxel in cloud[nearest[:3]]:
            assert np.abs(out - (voxel - np.pad(center, (0, 6)))).max(1).min() < 1e-6


@pytest.mark.parametrize("phase", range(2))
def test_a_label_comes_back_from_a_batch_wherever_the_robot_stands(exported, phase):
    observation, _ = samples_of(exported, "pickup_object")[phase]
    rng, words, cpu = np.random.default_rng(phase), np.zeros((3, 8)), torch.device("cpu")
    for _ in range(30):
        label = poses.pose(
            observation.base[:3] + rng.normal(size=3), poses.normalize(rng.normal(size=4))
        )
        away = poses.on_floor(*rng.uniform(-3, 3, 3))
        base, gripper, far = poses.compose(away, [observation.base, observation.gripper, label])
        elsewhere = replace(observation, base=base, gripper=gripper)
        batch = Batch([Sample.of(observation, None, words, label)], cpu)
        answer = batch.poses(batch.position, batch.rotation)[0]
        found = poses.compose(grid_frame(elsewhere), answer)
        assert found[:3] == pytest.approx(far[:3], abs=1e-5)
        assert poses.angle_between(found[3:], far[3:]) < 1e-5
