// With a preset, prints its trace. With "check" before it, checks the binding's errors, garbage and leaks.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using Kakera;

static unsafe class Player
{
    static View Start(Preset preset, Instance instance)
    {
        View view = View.Default;
        view.Position = new Vec3(0.3f, 1.1f, 6);
        view.Viewport = new Vec2(1280, 720);
        instance.SetView(view);
        for (int i = 0; i < preset.GetPoints().Length; ++i)
            instance.SetPoint(i, new Point { Position = new Vec3(0.25f * i, 0, 0), Rotation = Quat.Identity });
        return view;
    }

    static void PrintLine(TextWriter output, string start, void* numbers, int count, float unit)
    {
        output.Write(start);
        for (int i = 0; i < count; ++i) output.Write(" {0:G7}", ((float*)numbers)[i] / unit);
        output.WriteLine();
    }

    static void Trace(Preset preset, TextWriter output)
    {
        Instance instance = preset.Play();
        Frame frame = instance.MakeFrame();
        View view = Start(preset, instance);
        for (int tick = 0; tick <= 40; ++tick)
        {
            for (int i = 0, count = instance.Advance(tick / 10.0); i < count; ++i)
            {
                Event fired = instance.GetEvent(i);
                output.WriteLine($"event {fired.Name} {fired.Actor} {fired.Copy} {fired.Time} {fired.Value:G7}");
            }
            if (tick % 5 != 0) continue;
            frame.Update(view);
            for (int i = 0; i < frame.DrawCount; ++i)
            {
                Draw draw = frame.GetDraw(i);
                float unit = draw.Layer == Layer.World ? 1 : 720;
                PrintLine(output, $"draw {draw.Actor} {(int)draw.Layer}", draw.Poses, 12 * draw.PoseCount, unit);
            }
            for (int i = 0; i < frame.ActorCount; ++i)
            {
                ActorState actor = frame.GetActor(i);
                PrintLine(output, $"actor {actor.Actor} {actor.Copy} {actor.Visible}", &actor.Pose, 7, 1);
            }
        }
    }

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("Not so: " + what);
    }

    static void Fails(Action call, Result code, string reason)
    {
        try { call(); }
        catch (KakeraException fault)
        {
            Expect(fault.Code == code && fault.Message.Contains(reason), fault.Message);
            return;
        }
        Expect(false, "it fails with " + code);
    }

    static void PlayThrough(Instance instance, Frame frame, View view, FlatVertex[] vertices)
    {
        instance.Seek(-1);
        for (int tick = 0; tick < 240; ++tick)
        {
            instance.SetView(view);
            instance.SetAnchor(0, new Vec2(tick, 5));
            for (int i = instance.Advance(tick / 60.0); i-- > 0;) instance.GetEvent(i);
            instance.GetFeedback();
            frame.Update(view);
            for (int i = 0, count; i < frame.DrawCount; ++i)
            {
                Draw draw = frame.GetDraw(i);
                frame.ClipOf(draw);
                if (draw.MaterialCount > 0) frame.GetMaterial(i);
                Expect(frame.TryFlatten(i, vertices, out count), "the vertices fit");
            }
        }
    }

    static void Check(byte[] bytes)
    {
        Fails(() => Preset.Load(new byte[] { (byte)'{' }), Result.Preset, "Line 1");
        Fails(() => Preset.Load(null), Result.Null, "null");
        Preset preset = Preset.Load(bytes);
        Instance instance = preset.Play(new Options { Seed = 4, Overrides = { ["chest.explode.motion"] = "\"host\"" } });
        Frame frame = instance.MakeFrame();
        View view = Start(preset, instance);
        Fails(() => instance.SetView(new View()), Result.StructSize, "sizeof");
        Fails(() => frame.GetDraw(-1), Result.Argument, "draw");

        var vertices = new FlatVertex[20000];
        PlayThrough(instance, frame, view, vertices);
        long before = GC.GetAllocatedBytesForCurrentThread();
        PlayThrough(instance, frame, view, vertices);
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "frames make no garbage");

        instance.SetHit(new Vec3(), new Vec3(0, 1, 0));
        instance.SetFloor(null, new Vec3());
        instance.Seek(1.2);
        frame.Update(view);
        int needed;
        Expect(!frame.TryFlatten(0, new FlatVertex[1], out needed) && needed > 1, "a short buffer gives the count");
        Body[] bodies = null;
        Expect(instance.GetBodies(0, ref bodies) > 1 && bodies[1].Mass > 0, "there are bodies");
        instance.PlaceBodies(0, Array.ConvertAll(bodies, body => body.Pose));
        using (Shards shards = instance.GetShards(0)) Expect(shards.GetShard(1).HullCount >= 4, "a shard has a hull");
        Expect(instance.Skip() > 0 && instance.ProblemCount == 0 && preset.GetTextures().Length > 0, "it skips to its end");
        var pose = new Pose { Rotation = new Quat { Y = 0.1f, W = 0.995f }, Scale = new Vec3(1, 1, 1) };
        var hysteresis = new Hysteresis { Margin = 3 };
        Quantization steps = Quantization.Default;
        steps.ViewSpace = 0;
        steps.Apply(ref pose, view, ref hysteresis, Conventions.Default);
        Expect(pose.Rotation.Y == 0, "a pose is rounded");
        instance.Dispose();
        Fails(() => instance.Advance(0), Result.Null, "disposed");

        long settled = 0;
        for (int round = 0; round < 1100; ++round)
        {
            using (Instance again = preset.Play()) using (Frame drawn = again.MakeFrame()) drawn.Update(view);
            if (round == 100) settled = Process.GetCurrentProcess().WorkingSet64;
        }
        Expect(Process.GetCurrentProcess().WorkingSet64 - settled < 8 << 20, "1,000 plays leak nothing");
    }

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        if (arguments[0] == "check") Check(File.ReadAllBytes(arguments[1]));
        else using (var output = new StreamWriter(Console.OpenStandardOutput())) Trace(Preset.Load(File.ReadAllBytes(arguments[0])), output);
    }
}
