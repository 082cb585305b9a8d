// Checks, on loot-burst and golem.kscene, what the C# binding has beyond Player.cs. It is built with
// KAKERA_PREFIXED_NAMES, beside types that have the names of UnityEngine's.
using System;
using System.IO;
using System.Reflection;
using Kakera;
using UnityEngine;

namespace UnityEngine
{
    struct Color { } struct Pose { } struct Bounds { } struct Plane { }
    class Material { } class Event { } class Mesh { } class Camera { } class Texture { }
}

static unsafe class Queries
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("Not so: " + what);
    }

    static void CheckDamage(Preset preset)
    {
        Instance instance = preset.Play(new Options { Overrides = { ["subject.explode.own_hits"] = "false" } });
        instance.SetPoint(0, new Point { Rotation = Quat.Identity });
        instance.SetClipTime(0, 0.25);
        instance.Advance(1);
        RayHit met;
        Expect(instance.CastRay(new Vec3(0, 0.8f, 5), new Vec3(0, 0, -1), out met) && met.Normal.Z > 0, "a ray meets it");
        instance.AddHit(new Hit { Time = 1, Position = met.Position, Radius = 0.4f, Strength = 1 });
        Expect(instance.GetShardState(0, met.Body).Loose && instance.GetHits()[0].Radius == 0.4f, "a hit frees a shard");
        instance.RemoveHitsAfter(0);
        instance.SetBones(0, Array.ConvertAll(instance.GetBones(0), name => new KakeraPose
        {
            Position = new Vec3(0, 10, 0), Rotation = Quat.Identity, Scale = new Vec3(1, 1, 1),
        }));
        Expect(instance.GetShardState(0, met.Body).Pose.Position.Y > 10, "it is whole again, and follows the bones");
    }

    static bool IsNear(Vec3 v, float x, float y, float z) => Math.Abs(v.X - x) + Math.Abs(v.Y - y) + Math.Abs(v.Z - z) < 1e-3;

    static void CheckFeedback()
    {
        Preset preset = Preset.Load(System.Text.Encoding.UTF8.GetBytes(@"{'format': 'kakera-preset', 'version': 2,
            'anchors': [{'name': 'purse'}], 'actors': [{'kind': 'sprite', 'name': 'coin', 'glow': '#ff0000ff', 'effects': [
            {'kind': 'ui_flight', 'name': 'flight', 'to_anchor': 'purse', 'duration': 0.25, 'payout': 7, 'stay': true},
            {'kind': 'sound', 'name': 'ding', 'event': 'arrived', 'file': 'ding.wav', 'volume': 0.5, 'pitch': [12, 12]},
            {'kind': 'hit_stop', 'name': 'stop', 'time_scale': 0.5, 'duration': 1},
            {'kind': 'camera_shake', 'name': 'kick', 'shake': 0, 'turn': 0, 'kick': [1, 0, 2], 'fov': 3,
             'envelope': [[0, 1], [1, 1]]}]}]}".Replace('\'', '"')));
        SoundSlot slot = preset.GetSounds()[0];
        Expect(slot.Name == "coin.ding" && slot.Path == "ding.wav", "the sound is listed");
        Instance instance = preset.Play(new Options { Conventions = Conventions.For(TargetEngine.Unity) });
        instance.Advance(0);
        KakeraEvent arrived = instance.GetEvent(instance.Advance(0.25) - 1);
        Expect(arrived.Sound == 0 && arrived.Volume == 0.5f && arrived.Pitch == 2 && arrived.Voice == 0, "an event has its sound");
        Feedback feedback = instance.GetFeedback();
        Expect(feedback.TimeScale == 0.5 && feedback.FovOffset == 3, "the clock slows and the view widens");
        Expect(IsNear(feedback.CameraOffset, 1, 0, -2), "a Unity camera has X to its right and Z ahead");
        Instance inUnreal = preset.Play(new Options { Conventions = Conventions.For(TargetEngine.Unreal) });
        inUnreal.Advance(0.25);
        Expect(IsNear(inUnreal.GetFeedback().CameraOffset, -200, 100, 0), "an Unreal camera has X ahead and Y to its right");
        AnchorFeedback purse = feedback.Anchors[feedback.AnchorCount - 1];
        Expect(purse.Paid == 7 && purse.Arrivals == 1 && purse.Scale > 1.2f, "the anchor is paid");
        Frame frame = instance.MakeFrame();
        frame.Update(View.Default);
        Expect(frame.GetDraw(0).Glow.R == 1 && frame.GetDraw(0).Glow.G == 0, "the draw glows");
    }

    static void Main(string[] arguments)
    {
        foreach (Type type in new[] { typeof(Color), typeof(Pose), typeof(Bounds), typeof(Plane), typeof(Material),
                                      typeof(Event), typeof(Mesh), typeof(Camera), typeof(Texture) })
            Expect(type.Namespace == "UnityEngine", type + " is the engine's");
        // The marshaller makes a handle through a constructor that no code calls, which a trimmer removes.
        MethodInfo[] imports = typeof(Preset).Assembly.GetType("Kakera.Native").GetMethods(BindingFlags.Static | BindingFlags.NonPublic);
        Expect(imports.Length > 40, "the imports were found");
        foreach (MethodInfo import in Array.FindAll(imports, each => each.Name.StartsWith("kakera_")))
            Expect(!import.ReturnType.IsClass && Array.TrueForAll(import.GetParameters(), each =>
                       !each.ParameterType.IsByRef || !each.ParameterType.GetElementType().IsSubclassOf(typeof(Handle))),
                   import.Name + " has the marshaller make no handle");
        Expect(LibraryVersion.Current.PresetFormat >= 2, "it knows its version");
        Expect(Conventions.For(TargetEngine.Unreal).UnitsPerMetre == 100, "Unreal counts in centimetres");

        Preset preset = Preset.Load(File.ReadAllBytes(arguments[0]));
        Expect(preset.GetModels()[0].EndsWith(".glb") && Array.IndexOf(preset.GetEvents(), "broke") >= 0, "it lists");
        OverridableParameter bounce = Array.Find(preset.GetParameters(), each => each.Name == "chest.explode.bounce");
        Expect(bounce.Type == ParameterType.Number && bounce.High == 1, "a parameter has its range");

        var corners = new[] { new Vec3(0, 0, 0), new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1) };
        Shards shards = Shards.Break(Array.ConvertAll(corners, corner => new Vertex { Position = corner }),
                                     new[] { 0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3 }, PyramidOptions.Default);
        Expect(shards.Count > 20 && shards.BreakShard(0, PyramidOptions.Default).Count > 1, "a mesh breaks, and breaks again");

        Instance instance = preset.Play(new Options { Shards = { ["chest"] = shards } });
        for (int i = 0; i < preset.GetPoints().Length; ++i) instance.SetPoint(i, new Point { Rotation = Quat.Identity });
        Moment[] latches = null;
        int count = instance.GetLatches(ref latches, 100);
        instance.Advance(latches[0].Time + 0.1);
        Body[] bodies = null;
        Expect(instance.GetBodies(0, ref bodies) == shards.Count, "the supplied shards play");

        Frame frame = instance.MakeFrame();
        frame.Update(View.Default);
        Vec3 low, high;
        Expect(frame.TryGetBounds(out low, out high) && high.X > low.X, "it has bounds");
        bool listed = false;
        for (int i = 0; i < instance.MeshCount; ++i)
            listed |= instance.GetMesh(i).Id == frame.GetDraw(0).MeshId && instance.GetMesh(i).IndexCount == shards.GetMesh().IndexCount;
        KakeraMaterial material = frame.GetMaterial(0);
        Expect(listed && material.Ior >= 1, "the drawn mesh was listed");
        instance.Reset();
        Expect(instance.GetLatches(ref latches, 100) == count, "a reset brings the latches back");
        CheckDamage(Preset.Load(File.ReadAllBytes(arguments[1])));
        CheckFeedback();
    }
}
